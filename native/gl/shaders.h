#pragma once

#include <string>

#include "ir/layout.h"
#include "ir/target.h"

// The runtime's own shaders. Like a compiled routine, they read `floats` and samplers `a0`, `a1` and so on.
// For each of them `floats[0].w` must be 1.

namespace lockstep::gl {

/// What such a shader is made of.
struct ShaderParts {
  ir::Format format = ir::Format::Float32;  ///< of its samplers and its output
  int samplers = 0;
  int float_vectors = 1;
  std::string declarations = {};
  std::string body;  ///< statements that set `texel`
};

std::string fragment_shader(ir::Language language, const ShaderParts& parts);

/// The statement that declares the vec2 `position`: the fragment's column and row.
std::string position_statement(ir::Language language);

/// The statement that reads sampler `index` at the vec2 `at` into a new variable, `v<index>`.
std::string read_statement(ir::Language language, ir::Format format, int index);

/// Merges the `rows` targets of a routine whose tile has that many rows, as `compile::Routine` describes
/// them. `floats[0]` is a target's width and height, and the output's height. With one row it is a plain
/// copy.
std::string interleave_shader(ir::Language language, ir::Format format, int rows);

/// Channel i of a texture `floats[0].z` wide, counted row by row, gets `floats[0].x + i * floats[0].y`.
std::string pattern_shader(ir::Language language);

/// Counts to `floats[0].x`, and writes white if the driver let it get there.
std::string loop_probe_shader(ir::Language language);

}  // namespace lockstep::gl
