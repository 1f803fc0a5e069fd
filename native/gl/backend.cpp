#include "gl/backend.h"

#include <algorithm>

#include "base/errors.h"
#include "gl/capabilities.h"
#include "gl/probes.h"
#include "gl/shaders.h"
#include "gl/transfer.h"

namespace lockstep::gl {
namespace {

/// A draw with fewer fragments leaves most of a GPU idle, and so takes no less time.
constexpr double kMinFragmentsPerDraw = 4096;

/// Fragments are shaded two by two.
constexpr int kQuad = 2;

class TextureBuffer final : public runtime::Buffer {
 public:
  TextureBuffer(const runtime::ArrayType& type, const Context& context, TexturePool::Lease texture)
      : Buffer(type), context(context), texture(std::move(texture)) {}

  [[nodiscard]] int address() const override { return static_cast<int>(texture->name()); }
  [[nodiscard]] const char* loss() const override {
    if (texture->is_lost()) return "lived only on the GPU, and was lost with the WebGL context";
    const bool was_refused = batch && context.was_refused(*batch);
    return was_refused ? "cannot be trusted: the GPU's driver refused a draw or an upload" : nullptr;
  }

  const Context& context;
  const TexturePool::Lease texture;
  std::optional<int> batch;  ///< of its latest write

  /// The targets of a tile of several rows, if they hold the contents in place of `texture`.
  std::vector<TexturePool::Lease> parts;
};

/// Reads each part straight to its rows, which spares the draw that would merge them.
void read_parts(std::span<const TexturePool::Lease> parts, const TextureShape& whole,
                runtime::HostValue array) {
  const auto count = static_cast<int>(parts.size());
  const int full_tiles = whole.height / count;
  for (int i = 0; i < count; ++i) {
    parts[i]->read_rows(0, full_tiles, array, i, count);
    // A last tile that would overhang is moved back, to end with the output.
    const int last_row = whole.height - count + i;
    if (last_row >= full_tiles * count) parts[i]->read_rows(full_tiles, 1, array, last_row, 1);
  }
}

}  // namespace

Texture& texture_of(const runtime::Buffer& buffer) {
  return *static_cast<const TextureBuffer&>(buffer).texture;
}

void note_write(runtime::Buffer& buffer) {
  static_cast<TextureBuffer&>(buffer).batch = lockstep_gl_join_batch();
}

Backend::Backend(const emscripten::val& context, int version, Sharing sharing, runtime::Host& host)
    : runtime::Backend(host), context_(context, version, sharing), pool_(context_), mover_(context_) {
  const runtime::Visit examined(*this);
}

void Backend::enter() {
  if (context_.enter()) {
    is_examined_ = has_probed_loops_ = false;
    pool_.clear();
    framebuffer_.reset();
  }
  if (is_examined_) return;
  traits_ = examine(context_);
  is_examined_ = true;
}

void Backend::probe_loops() {
  if (!has_probed_loops_) traits_.target.cuts_loops = cuts_loops(context_);
  has_probed_loops_ = true;
}

runtime::BufferRef Backend::allocate(const runtime::ArrayType& type, Contents contents) {
  const TextureShape shape = TextureShape::of(type);
  return std::make_shared<TextureBuffer>(
      type, context_, contents == Contents::Zeros ? pool_.lease_zeroed(shape) : pool_.lease(shape));
}

void Backend::upload(runtime::HostValue array, runtime::Buffer& buffer) {
  // Whether a browser takes a picture depends on the picture, and one that is only drawn is never read back.
  const bool is_picture = buffer.type.layout.format == ir::Format::Unorm8;
  if (is_picture) context_.check();
  note_write(buffer);
  texture_of(buffer).upload(array, buffer.type);
  if (is_picture) context_.check("a picture");
}

runtime::HostRef Backend::download(runtime::Buffer& buffer, runtime::HostValue /*spare*/) {
  Texture& texture = texture_of(buffer);
  runtime::HostRef cells = texture.shape().new_cells(host);
  if (const auto& parts = static_cast<TextureBuffer&>(buffer).parts; parts.empty()) {
    texture.read_rows(0, texture.shape().height, *cells, 0, 1);
  } else {
    read_parts(parts, texture.shape(), *cells);
  }
  context_.check("a draw or an upload");
  return cells;
}

std::unique_ptr<runtime::Transfer> Backend::start_download(runtime::Buffer& buffer) {
  if (context_.version() != 2) return nullptr;
  return std::make_unique<Transfer>(context_, texture_of(buffer), host);
}

std::shared_ptr<runtime::Executable> Backend::make_executable(const compile::Routine& routine) {
  return std::make_shared<Program>(context_, routine.code, routine.inputs);
}

void Backend::run(runtime::Executable& executable, const runtime::Launch& launch) {
  const compile::Routine& routine = *launch.routine;
  auto& first_output = static_cast<TextureBuffer&>(*launch.outputs[routine.outputs.front()]);

  // Targets come first: making a texture takes a unit.
  std::vector<TexturePool::Lease> parts;
  std::vector<Texture*> targets;
  TextureShape shape = first_output.texture->shape();
  if (routine.tile.rows == 1) {
    for (const int output : routine.outputs) targets.push_back(&texture_of(*launch.outputs[output]));
  } else {
    shape.height = (shape.height + routine.tile.rows - 1) / routine.tile.rows;
    for (int row = 0; row < routine.tile.rows; ++row)
      targets.push_back(parts.emplace_back(pool_.lease(shape)).get());
  }
  bind_targets(targets);

  auto& program = static_cast<Program&>(executable);
  program.use();
  program.set_floats(launch.floats);
  program.set_ints(launch.ints);
  int unit = 0;
  for (size_t i = 0; i < routine.inputs.size(); ++i) {
    const runtime::Binding& input = launch.inputs[i];
    if (routine.inputs[i] == compile::InputUse::Buffer)
      context_.bind_texture(unit++, texture_of(*input.buffer).name());
    if (routine.inputs[i] == compile::InputUse::Uniforms) program.set_array(i, input);
  }
  const auto [width, height, depth] = launch.grid.size;
  for (const int output : routine.outputs) note_write(*launch.outputs[output]);
  if (launch.only && launch.only->starts_submission) glFlush();
  draw(program, launch.only ? launch.only->tiles : runtime::Band{0, 0, shape.width, shape.height},
       launch.cell_cost * width * height * depth / shape.width / shape.height);

  if (parts.empty()) return;
  if (launch.to_host && context_.version() == 2) {
    first_output.parts = std::move(parts);
  } else {
    first_output.texture->bind_as_target();
    interleave(targets, first_output.texture->shape());
    note_write(first_output);
  }
}

void Backend::present(runtime::Buffer& picture) {
  Texture* const texture = &texture_of(picture);
  if (picture.type.texture.is_wrapped()) {
    throw CallError{{.message = "The output is too large for a canvas: this GPU draws at most " +
                                std::to_string(traits_.target.max_texture_size) + " pixels a side",
                     .is_range_error = true}};
  }
  context_.bind_framebuffer(0);
  interleave({&texture, 1}, texture->shape());
}

void Backend::bind_targets(std::span<Texture* const> targets) {
  if (targets.size() == 1) {
    targets.front()->bind_as_target();
    return;
  }
  if (!framebuffer_) framebuffer_.emplace(context_);
  framebuffer_->bind(targets);
}

void Backend::draw(Program& program, const runtime::Band& area, double fragment_cost) {
  const double fragments =
      std::max(runtime::kOperationsPerSubmission / std::max(fragment_cost, 1.0), kMinFragmentsPerDraw);
  const runtime::Bands bands(area, fragments, kQuad);
  for (int i = 0; i < bands.size(); ++i) {
    if (i > 0) glFlush();  // a submission of its own, which the watchdog times afresh
    program.draw(bands[i]);
  }
  program.check_first_draw();
}

void Backend::interleave(std::span<Texture* const> parts, const TextureShape& whole) {
  auto found = std::ranges::find_if(interleavers_, [&](const Interleaver& known) {
    return known.format == whole.format && known.rows == parts.size();
  });
  if (found == interleavers_.end()) {
    const std::vector<compile::InputUse> inputs(parts.size(), compile::InputUse::Buffer);
    std::string code = interleave_shader(context_.language(), whole.format, static_cast<int>(parts.size()));
    found = interleavers_.insert(
        found, {whole.format, parts.size(), std::make_unique<Program>(context_, std::move(code), inputs)});
  }
  Program& program = *found->program;
  program.use();
  program.set_floats({float_word(whole.width), float_word(parts.front()->shape().height),
                      float_word(whole.height), float_word(1)});
  for (size_t i = 0; i < parts.size(); ++i) context_.bind_texture(static_cast<int>(i), parts[i]->name());
  draw(program, {0, 0, whole.width, whole.height}, 1);
}

}  // namespace lockstep::gl
