#include "gl/context.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"

namespace lockstep::gl {

void throw_context_lost() {
  throw DeviceError{{.message = "The WebGL context is lost",
                     .hint = "kernels work again once the canvas has had its 'webglcontextrestored' event"}};
}

void throw_refusal(GLenum error, const std::string& what) {
  if (lockstep_gl_losses() < 0) throw_context_lost();
  if (error == GL_OUT_OF_MEMORY) {
    throw DeviceError{{.message = "The GPU is out of memory: there is no room for " + what,
                       .hint = "delete the textures that are no longer needed, or work in parts"}};
  }
  const char* name = error == GL_INVALID_VALUE                   ? "INVALID_VALUE"
                     : error == GL_INVALID_ENUM                  ? "INVALID_ENUM"
                     : error == GL_INVALID_FRAMEBUFFER_OPERATION ? "INVALID_FRAMEBUFFER_OPERATION"
                                                                 : "INVALID_OPERATION";
  throw DeviceError{{.message = "The GPU's driver refused " + what + " (" + name + ")",
                     .hint = "the browser's console may say why; work in smaller parts, or use mode 'cpu'"}};
}

Context::Context(const emscripten::val& context, int version, Sharing sharing)
    : handle_(lockstep_gl_adopt(context.as_handle(), version)), version_(version), sharing_(sharing) {}

Context::~Context() {
  if (still_has(generation_)) {
    glDeleteBuffers(1, &triangle_);
  } else {
    lockstep_gl_forget(triangle_);
  }
  lockstep_gl_abandon(handle_);
}

void Context::expose() {
  if (sharing_ == Sharing::Private) sharing_ = Sharing::Exposed;
  share();
}

void Context::share() const {
  if (sharing_ == Sharing::Exposed) lockstep_gl_hide_attributes(handle_);
  lockstep_gl_share_errors(handle_);
}

bool Context::still_has(int generation) const {
  make_current();
  return generation >= 0 && lockstep_gl_losses() == generation;
}

bool Context::enter() {
  make_current();
  const int losses = lockstep_gl_losses();
  if (losses < 0) throw_context_lost();
  const bool is_fresh = losses != generation_;
  if (is_fresh) {
    generation_ = losses;
    lockstep_gl_share_errors(handle_);  // a loss leaves a flag too
    lockstep_gl_forget(triangle_);
    glGenBuffers(1, &triangle_);
  }
  if (is_fresh || sharing_ != Sharing::Private) {
    program_ = framebuffer_ = kUnknown;
    viewport_ = {};
    active_unit_ = -1;
    textures_.clear();
    lockstep_gl_take_over(triangle_, sharing_ == Sharing::Borrowed);
  }
  // Noting the owner's state has waited for the driver already, so each visit can be a batch of its own.
  if (sharing_ == Sharing::Borrowed) lockstep_gl_close_batch();
  return is_fresh;
}

void Context::leave() {
  if (sharing_ == Sharing::Borrowed) {
    make_current();
    lockstep_gl_close_batch();
    lockstep_gl_give_back();
  }
  if (sharing_ != Sharing::Private) share();
}

void Context::check(const char* what) const {
  make_current();
  if (const GLenum error = lockstep_gl_close_batch(); error != GL_NO_ERROR) throw_refusal(error, what);
}

void Context::use_triangle() const {
  glBindBuffer(GL_ARRAY_BUFFER, triangle_);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
}

void Context::use_program(GLuint program) {
  if (std::exchange(program_, program) != program) glUseProgram(program);
}

void Context::bind_framebuffer(GLuint framebuffer) {
  if (std::exchange(framebuffer_, framebuffer) != framebuffer) glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void Context::set_viewport(const runtime::Band& band) {
  if (std::exchange(viewport_, band) != band) glViewport(band.column, band.row, band.columns, band.rows);
}

// Emscripten never reuses a name, so the entry of a deleted texture can do no harm.
void Context::bind_texture(int unit, GLuint texture) {
  if (static_cast<size_t>(unit) >= textures_.size()) textures_.resize(unit + 1, kUnknown);
  if (textures_[unit] == texture) return;
  activate(unit);
  if (textures_[unit] == kUnknown) lockstep_gl_take_unit(unit);
  textures_[unit] = texture;
  glBindTexture(GL_TEXTURE_2D, texture);
}

void Context::select_texture(GLuint texture) {
  // Where the last call's draw wanted it, this call's will too.
  const auto bound = std::ranges::find(textures_, texture);
  const int unit =
      bound == textures_.end() ? std::max(active_unit_, 0) : static_cast<int>(bound - textures_.begin());
  bind_texture(unit, texture);
  activate(unit);
}

void Context::activate(int unit) {
  if (std::exchange(active_unit_, unit) != unit) glActiveTexture(GL_TEXTURE0 + unit);
}

}  // namespace lockstep::gl
