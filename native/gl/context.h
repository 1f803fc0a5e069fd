#pragma once

#include <string>
#include <vector>

#include "gl/library.h"
#include "ir/target.h"
#include "runtime/bands.h"

namespace lockstep::gl {

/// Who else may use a context between our calls.
enum class Sharing : uint8_t {
  Private,   ///< nobody: state is kept from call to call
  Exposed,   ///< it is ours, but a user can reach it: each call sets all that it needs
  Borrowed,  ///< it is the caller's: each call also puts back what it found
};

/// A WebGL context and its bindings. All binding goes through here, and is skipped if it changes nothing.
class Context {
 public:
  Context(const emscripten::val& context, int version, Sharing sharing);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] ir::Language language() const {
    return version_ == 2 ? ir::Language::Glsl300 : ir::Language::Glsl100;
  }

  /// Changes with each loss. An object is dead once this differs from when it was made.
  [[nodiscard]] int generation() const { return generation_; }

  void make_current() const { lockstep_gl_make_current(handle_); }

  /// Makes the context current, and says whether objects made in `generation` can still be deleted.
  [[nodiscard]] bool still_has(int generation) const;

  void expose();

  /// Starts a call. Throws a DeviceError while the context is lost. Gives true if nothing has been made in it
  /// yet: on the first call, and on the first after each loss.
  bool enter();
  void leave();

  /// Throws a DeviceError if the driver refused any work since the last check, and calls that work `what`.
  /// library.h says how work is batched.
  void check(const char* what = "an earlier draw or upload") const;
  [[nodiscard]] bool was_refused(int batch) const { return lockstep_gl_was_refused(handle_, batch); }

  /// Points attribute 0 back at the triangle that covers the viewport, after a draw of other vertices.
  void use_triangle() const;

  void use_program(GLuint program);
  void bind_framebuffer(GLuint framebuffer);
  void set_viewport(const runtime::Band& band);
  void bind_texture(int unit, GLuint texture);

  /// Makes `texture` the one that glTexImage2D and its kin act on.
  void select_texture(GLuint texture);

 private:
  static constexpr GLuint kUnknown = ~GLuint{0};

  /// Leaves the context ready for others to use.
  void share() const;
  void activate(int unit);

  int handle_;
  int version_;
  Sharing sharing_;
  int generation_ = -1;
  GLuint triangle_ = 0;

  GLuint program_ = kUnknown;
  GLuint framebuffer_ = kUnknown;
  runtime::Band viewport_;
  int active_unit_ = -1;
  std::vector<GLuint> textures_;  ///< by unit
};

[[noreturn]] void throw_context_lost();

/// For the GL error that the driver gave `what`.
[[noreturn]] void throw_refusal(GLenum error, const std::string& what);

}  // namespace lockstep::gl
