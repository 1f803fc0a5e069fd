#include "gl/framebuffer.h"

#include <algorithm>

namespace lockstep::gl {

Framebuffer::Framebuffer(Context& context) : context_(context), generation_(context.generation()) {
  glGenFramebuffers(1, &name_);
}

Framebuffer::~Framebuffer() {
  if (context_.still_has(generation_)) {
    glDeleteFramebuffers(1, &name_);
  } else {
    lockstep_gl_forget(name_);
  }
}

void Framebuffer::bind(std::span<Texture* const> targets) {
  context_.bind_framebuffer(name_);
  const size_t old_count = attached_.size();
  attached_.resize(std::max(old_count, targets.size()));
  // All attachments must have one size, so those that are not drawn to come off.
  for (size_t i = 0; i < attached_.size(); ++i) {
    const GLuint texture = i < targets.size() ? targets[i]->name() : 0;
    if (attached_[i] == texture) continue;
    attached_[i] = texture;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_TEXTURE_2D, texture, 0);
  }
  attached_.resize(targets.size());
  if (old_count != targets.size()) lockstep_gl_draw_buffers(static_cast<int>(targets.size()));
}

bool Framebuffer::is_complete() {
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

}  // namespace lockstep::gl
