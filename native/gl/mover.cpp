#include "gl/mover.h"

#include <algorithm>

#include "gl/backend.h"
#include "gl/mover_shaders.h"

namespace lockstep::gl {
namespace {

/// A point of size 1 covers the texel whose centre it is on, with half a texel to spare for a GPU's rounding.
float centre_of(int texel, int texels) { return static_cast<float>((2.0 * texel + 1) / texels - 1); }

}  // namespace

Mover::~Mover() { release_vertices(); }

void Mover::copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) {
  const int per_texel = ir::elements_per_texel(target.type.layout.format);
  const int width = target.type.texture.width;
  const int end = (first + count) / per_texel;
  Program& program = prepare(false, source, target, first / per_texel);

  // The rest of a row, whole rows, and the start of a row.
  for (int texel = first / per_texel; texel < end;) {
    const int column = texel % width;
    const int rows = column == 0 ? std::max((end - texel) / width, 1) : 1;
    const int columns = std::min(width - column, end - texel);
    program.draw({column, texel / width, columns, rows});
    texel += columns * rows;
  }
  program.check_first_draw();
}

void Mover::scatter(const runtime::Buffer& source, runtime::Buffer& target,
                    std::span<const runtime::Move> moves) {
  const ir::TextureFit& texture = target.type.texture;
  const int channels = ir::elements_per_texel(target.type.layout.format);
  const int source_pitch = source.type.texture.width * channels;

  // Points are drawn in order, and those for one element share a channel, so the later wins.
  std::array<int, ir::kLanes + 1> starts = {};
  points_.clear();
  for (int channel = 0; channel < channels; ++channel) {
    for (const auto [from, to] : moves) {
      if ((to & (channels - 1)) != channel) continue;
      const int texel = to / channels;
      const int source_row = from / source_pitch;
      points_.push_back({centre_of(texel % texture.width, texture.width),
                         centre_of(texel / texture.width, texture.height),
                         static_cast<float>(from % source_pitch), static_cast<float>(source_row)});
    }
    starts[channel + 1] = static_cast<int>(points_.size());
  }

  Program& program = prepare(true, source, target, 0);
  context_.set_viewport({0, 0, texture.width, texture.height});
  send_points();
  for (int channel = 0; channel < channels; ++channel) {
    if (starts[channel] == starts[channel + 1]) continue;
    if (channels > 1) glColorMask(channel == 0, channel == 1, channel == 2, channel == 3);
    glDrawArrays(GL_POINTS, starts[channel], starts[channel + 1] - starts[channel]);
  }
  if (channels > 1) glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  context_.use_triangle();
  program.check_first_draw();
}

Program& Mover::prepare(bool scatters, const runtime::Buffer& source, runtime::Buffer& target,
                        int first_texel) {
  const ir::Format format = target.type.layout.format;
  auto shader = std::ranges::find_if(
      shaders_, [&](const Shader& known) { return known.scatters == scatters && known.format == format; });
  if (shader == shaders_.end()) {
    const ir::Language language = context_.language();
    const std::array inputs = {compile::InputUse::Buffer};
    auto program =
        std::make_unique<Program>(context_, (scatters ? scatter_shader : copy_shader)(language, format),
                                  inputs, scatters ? point_shader(language) : "");
    shader = shaders_.insert(shader, {scatters, format, std::move(program)});
  }
  const ir::TextureFit& from = source.type.texture;
  const int width = target.type.texture.width;
  texture_of(target).bind_as_target();
  context_.bind_texture(0, texture_of(source).name());
  shader->program->use();
  shader->program->set_floats({float_word(from.width), float_word(from.height), float_word(width),
                               float_word(1), float_word(first_texel % width),
                               float_word(first_texel / width), 0, 0});
  note_write(target);
  return *shader->program;
}

void Mover::send_points() {
  if (generation_ != context_.generation()) {
    release_vertices();
    glGenBuffers(1, &vertices_);
    generation_ = context_.generation();
  }
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(points_.size() * sizeof(Point)), points_.data(),
               GL_STREAM_DRAW);
  glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
}

void Mover::release_vertices() {
  if (context_.still_has(generation_)) {
    glDeleteBuffers(1, &vertices_);
  } else {
    lockstep_gl_forget(vertices_);
  }
}

}  // namespace lockstep::gl
