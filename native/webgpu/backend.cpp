#include "webgpu/backend.h"

#include "runtime/heap.h"
#include "webgpu/buffer.h"

namespace lockstep::webgpu {
namespace {

using runtime::HostRef;
using runtime::HostValue;

constexpr ir::Target kAnyCard = {.language = ir::Language::Wgsl,
                                 .max_draw_buffers = 4,  // half of the bindings that every device has
                                 .max_uniform_vectors = 1024,
                                 .cuts_loops = true,
                                 .compiles_slowly = false};  // however long it takes, the page goes on

class Pipeline final : public runtime::Executable {
 public:
  Pipeline(const std::string& code, Queue& queue)
      : Executable(code), shader(queue.host, code), queue_(queue) {}

  bool promise_ready() override {
    queue_.compile(shader);
    if (shader.trial->is_judged) return false;
    awaited_ = queue_.watch();
    return true;
  }

  /// It throws only for what `promise_ready` has found.
  void wait() override {
    if (!awaited_) return queue_.compile(shader);
    if (awaited_->is_judged) std::exchange(awaited_, nullptr)->require_sound();
  }

  Shader shader;

 private:
  Queue& queue_;
  BatchRef awaited_;
};

class Download final : public runtime::Transfer {
 public:
  Download(Queue& queue, const Buffer& buffer)
      : queue_(queue),
        batch_(queue.watch()),
        cells_(
            queue.read(buffer.to_read(), buffer.type.layout.format, runtime::bytes_of(buffer.type.layout))) {}

  HostRef take() override {
    queue_.catch_up();
    batch_->require_sound();
    return std::move(cells_);
  }

 private:
  Queue& queue_;
  BatchRef batch_;
  HostRef cells_;
};

/// It answers for the runs whose tags are from `greatest_tag` down to just above `next_tag`.
class BatchReceipt final : public runtime::Receipt {
 public:
  BatchReceipt(Queue& queue, uint32_t greatest_tag)
      : queue_(queue), batch_(queue.watch()), greatest_tag_(greatest_tag), next_tag_(queue.next_tag()) {}

  std::optional<runtime::ReportedFault> take() override {
    queue_.catch_up();
    batch_->require_sound();
    const uint32_t tag = batch_->status[0];
    if (tag > greatest_tag_ || tag <= next_tag_) return std::nullopt;
    return wgsl::fault_in(batch_->status);
  }

 private:
  Queue& queue_;
  BatchRef batch_;
  uint32_t greatest_tag_;
  uint32_t next_tag_;
};

}  // namespace

Backend::Backend(HostRef source, runtime::Host& host)
    : runtime::Backend(host),
      queue_(std::move(source), host),
      mover_(queue_, false),
      checked_mover_(queue_, true) {
  traits_ = {.target = kAnyCard, .renderer = "WebGPU"};
  const runtime::Visit opening(*this);
}

void Backend::revise(const ir::Target& target) {
  if (std::exchange(traits_.target, target) != target) ++traits_.revision;
}

void Backend::enter() {
  unreceipted_tag_ = UINT32_MAX;
  ir::Target target = traits_.target;
  const bool has_opened = queue_.begin();
  if (probe_ && (probe_->spoils == Writing::Sent || lockstep_webgpu_has_failed(**probe_->link))) {
    probe_ = nullptr;
    target.cuts_loops = true;  // the next device may be another kind
  } else if (probe_ && probe_->is_judged && probe_answer_) {
    target.cuts_loops = host.get(*std::exchange(probe_answer_, {}), 0) != 0;
  }
  if (has_opened) {
    traits_.renderer = queue_.renderer();
    target.is_software = queue_.facts().value_or(Facts{}).is_software != 0;
  }
  revise(target);
}

void Backend::probe_loops() {
  if (probe_) return;
  constexpr std::array<int32_t, 8> kTurnsAndStep = {70'000, 1};
  Shader shader(host, loop_probe_shader());
  const Pool::Lease answer = queue_.lease(sizeof(uint32_t));
  queue_.dispatch({shader, kTurnsAndStep, std::array{answer.get()}});
  probe_answer_ = queue_.read(*answer, ir::Format::Uint32, sizeof(uint32_t));
  probe_ = queue_.batch();
}

runtime::BufferRef Backend::allocate(const runtime::ArrayType& type, Contents contents) {
  queue_.require_device();
  auto buffer = std::make_shared<Buffer>(type, queue_);
  if (contents == Contents::Zeros)
    lockstep_webgpu_clear(*queue_.batch()->value, queue_.use(buffer->to_overwrite(Writing::Sent)));
  return buffer;
}

void Backend::upload(HostValue array, runtime::Buffer& buffer) {
  const ir::Layout& layout = buffer.type.layout;
  const HostValue block = queue_.use(Buffer::of(buffer).to_upload());
  const HostValue batch = *queue_.batch()->value;
  // Whether a browser takes a picture depends on the picture.
  if (layout.format == ir::Format::Unorm8 &&
      lockstep_webgpu_copy_pictures(batch, block, array, layout.shape[layout.rank - 2],
                                    layout.shape[layout.rank - 3]))
    return queue_.doubt();
  lockstep_webgpu_upload(batch, block, array, layout.format, ir::pitch_of(layout));
}

HostRef Backend::download(runtime::Buffer& /*buffer*/, HostValue /*spare*/) {
  throw CallError{
      {.message = "The values are only on the WebGPU device, and cannot be had at once: await the "
                  "device array's read(), or the texture's toArray()",
       .hint = "after read(), an array's cells can be had one by one until a kernel next writes to it"}};
}

std::unique_ptr<runtime::Transfer> Backend::start_download(runtime::Buffer& buffer) {
  return std::make_unique<Download>(queue_, Buffer::of(buffer));
}

std::shared_ptr<runtime::Executable> Backend::make_executable(const compile::Routine& routine) {
  return std::make_shared<Pipeline>(routine.code, queue_);
}

void Backend::run(runtime::Executable& executable, const runtime::Launch& launch) {
  const compile::Routine& routine = *launch.routine;
  const auto append = [this](const runtime::Words& more) {
    words_.insert(words_.end(), more.begin(), more.end());
  };
  words_ = launch.floats;
  append(launch.ints);
  blocks_.clear();
  for (size_t i = 0; i < routine.inputs.size(); ++i) {
    const runtime::Binding& input = launch.inputs[i];
    if (routine.inputs[i] == compile::InputUse::Uniforms) append(*input.words);
    if (routine.inputs[i] == compile::InputUse::Buffer)
      blocks_.push_back(&Buffer::of(*input.buffer).to_read());
  }
  for (const int output : routine.outputs)
    blocks_.push_back(&Buffer::of(*launch.outputs[output]).to_overwrite(Writing::Computed));
  const auto [columns, rows] = compile::tile_counts(routine, launch.grid);
  const runtime::Part part = launch.only.value_or(runtime::Part{{0, 0, columns, rows}});
  queue_.dispatch({static_cast<Pipeline&>(executable).shader, words_, blocks_, routine.reports_faults, part,
                   routine.workgroup,
                   launch.cell_cost * routine.tile.width * routine.tile.rows * part.steps});
}

void Backend::present(runtime::Buffer& picture, HostValue context) {
  if (!presenter_) presenter_.emplace(host, picture_shader(), true);
  const ir::Layout& layout = picture.type.layout;
  const std::array<int32_t, 8> size = {layout.shape[1], layout.shape[0]};
  queue_.draw(*presenter_, size, Buffer::of(picture).to_read(), context);
}

std::unique_ptr<runtime::Receipt> Backend::receipt(bool is_needed) {
  if (!is_needed && !queue_.is_in_doubt()) return nullptr;
  auto receipt = std::make_unique<BatchReceipt>(queue_, unreceipted_tag_);
  unreceipted_tag_ = queue_.next_tag();
  return receipt;
}

void Backend::throw_unseen_failure() {
  if (const std::optional<Problem> failure = queue_.take_unseen_failure()) throw DeviceError{*failure};
}

}  // namespace lockstep::webgpu
