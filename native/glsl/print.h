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

/// What comes before `vec4` and `sampler2D` for texels of `format`: "i", "u" or nothing.
std::string prefix_of(ir::Format format);

}  // namespace lockstep::glsl
