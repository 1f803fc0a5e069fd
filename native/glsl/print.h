#pragma once

#include <string>

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::glsl {

/// The fragment shader for a fully lowered function, whose yields are texels of `format` and whose
/// first `float_params` parameters are Floats.
///
/// Every instruction is a statement with a variable of its own, and `main` is the only function that we
/// write. So no sampler is ever an argument and no read is nested in another, which is what Direct3D's
/// compiler gets wrong.
std::string print(const ir::Function& fn, ir::Language language, ir::Format format, int float_params);

/// The vertex shader of every routine. Its attribute `corner` takes a triangle that covers the viewport. For
/// GLSL ES 1.00 it also needs the viewport as `uniform vec4 viewport`.
const char* vertex_shader(ir::Language language);

/// The start of any fragment shader, after its version and extensions. It declares what `position_of` names.
std::string fragment_preamble(ir::Language language);

/// A vec2 or vec4 whose x and y are the fragment's column and row, each plus about a half. In GLSL ES 1.00
/// gl_FragCoord is mediump, which on a phone cannot count past 1024, so there it is a varying of ours.
constexpr const char* position_of(ir::Language language) {
  return language == ir::Language::Glsl300 ? "gl_FragCoord" : "fragment_position";
}

/// What comes before `vec4` and `sampler2D` for texels of `format`: "i", "u" or nothing.
std::string prefix_of(ir::Format format);

}  // namespace lockstep::glsl
