#pragma once

#include <bit>
#include <span>
#include <string>
#include <vector>

#include "gl/context.h"
#include "runtime/backend.h"

namespace lockstep::gl {

/// `value` as a word for `Program::set_floats`.
inline int32_t float_word(int value) { return std::bit_cast<int32_t>(static_cast<float>(value)); }

/// A fragment shader that follows the contract of `compile::Routine`, linked to `glsl::vertex_shader`.
/// It links itself again after a context loss, and sets only the uniforms that changed.
class Program final : public runtime::Executable {
 public:
  /// The driver starts to compile it, and `wait` throws if that fails. Texture inputs take the units from 0
  /// up. `vertex_code` replaces that vertex shader; its attribute is `corner`.
  Program(Context& context, std::string code, std::span<const compile::InputUse> inputs,
          std::string vertex_code = {});
  ~Program() override;

  bool promise_ready() override;
  void wait() override;

  /// All that follows needs this first.
  void use();

  /// Runs a fragment for each texel of `band`.
  void draw(const runtime::Band& band);

  /// Call it when the draws of one `use` are made. Some drivers finish compiling only at the first draw, so
  /// that one is checked at once: it throws a DeviceError if it was refused.
  void check_first_draw();

  void set_floats(const runtime::Words& words) { set(floats_, words, false); }
  void set_ints(const runtime::Words& words) { set(ints_, words, true); }
  void set_array(size_t input, const runtime::Binding& binding) {
    set(arrays_[input], *binding.words, binding.holds_integers);
  }

 private:
  struct Uniform {
    GLint location = -1;
    runtime::Words words = {};
  };

  void start_linking();
  void finish_linking();
  void release();
  static void set(Uniform& uniform, const runtime::Words& words, bool integers);

  Context& context_;
  std::string vertex_code_;
  std::vector<compile::InputUse> inputs_;
  int generation_ = -1;
  GLuint name_ = 0;
  GLuint fragment_ = 0;  ///< the shader, whose log is needed until linking has finished
  bool has_drawn_ = false;
  Uniform viewport_;
  Uniform floats_;
  Uniform ints_;
  std::vector<Uniform> arrays_;  ///< by input
};

}  // namespace lockstep::gl
