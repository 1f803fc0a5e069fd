#include "gl/texture.h"

namespace lockstep::gl {
namespace {

struct TexelFormat {
  GLint sized;  ///< WebGL1 has only the unsized GL_RGBA
  GLenum channels;
  GLenum type;
};

/// Always four channels: that is the one kind of read that the specifications promise.
TexelFormat texel_format(ir::Format format) {
  switch (format) {
    case ir::Format::Float32: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case ir::Format::Int32: return {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT};
    case ir::Format::Uint32: return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    case ir::Format::Float64:  // which no texture has
    case ir::Format::Unorm8:
    case ir::Format::FloatBytes: break;
  }
  return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

}  // namespace

int64_t TextureShape::bytes() const {
  return int64_t{width} * height * (texel_format(format).type == GL_UNSIGNED_BYTE ? 4 : 16);
}

runtime::HostRef TextureShape::new_cells(runtime::Host& host) const {
  return {host, lockstep_gl_new_cells(format, static_cast<double>(bytes()))};
}

Texture::Texture(Context& context, const TextureShape& shape)
    : context_(context), shape_(shape), generation_(context.generation()) {
  glGenTextures(1, &name_);
  context.select_texture(name_);
  // Anything else leaves a float texture, or on WebGL1 one of any size, incomplete: it reads as black.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  const auto [sized, channels, type] = texel_format(shape.format);
  glTexImage2D(GL_TEXTURE_2D, 0, context.version() == 2 ? sized : GL_RGBA, shape.width, shape.height, 0,
               channels, type, nullptr);
}

Texture::~Texture() {
  if (context_.still_has(generation_)) {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteTextures(1, &name_);
  } else {
    lockstep_gl_forget(framebuffer_);
    lockstep_gl_forget(name_);
  }
}

void Texture::bind_as_target() {
  const bool is_new = framebuffer_ == 0;
  if (is_new) glGenFramebuffers(1, &framebuffer_);
  context_.bind_framebuffer(framebuffer_);
  if (is_new) glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name_, 0);
}

void Texture::upload(runtime::HostValue array, const runtime::ArrayType& type) {
  const TexelFormat texel = texel_format(shape_.format);
  context_.select_texture(name_);
  lockstep_gl_upload(array, shape_.format, texel.channels, texel.type, shape_.width, shape_.height,
                     ir::pitch_of(type.layout), !type.texture.is_wrapped());
}

void Texture::read_rows(int from_row, int rows, runtime::HostValue array, int to_row, int step) {
  const TexelFormat texel = texel_format(shape_.format);
  bind_as_target();
  if (lockstep_gl_read(array, texel.channels, texel.type, shape_.width, from_row, rows, to_row, step)) return;
  // With no error to explain it, a read that wrote nothing means a loss that is yet to be reported.
  context_.check("a draw, an upload or a read");
  throw_context_lost();
}

int Texture::begin_read() {
  const TexelFormat texel = texel_format(shape_.format);
  bind_as_target();
  return lockstep_gl_begin_read(texel.channels, texel.type, shape_.width, shape_.height);
}

}  // namespace lockstep::gl
