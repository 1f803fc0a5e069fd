#pragma once

#include <string>

#include "ir/layout.h"

// The runtime's own shaders. Like a compiled pass, they read `floats[0]` and samplers `a0`, `a1` and so on.

namespace lockstep::gl {

/// Merges the `rows` targets of a pass whose tile has that many rows, as `compile::Pass` describes them.
/// `floats[0]` is a target's width and height, and the output's height. With one row it is a plain copy.
std::string interleave_shader(int version, ir::Format format, int rows);

/// Counts to `floats[0].x`, and writes white if the driver let it get there.
std::string loop_probe_shader();

}  // namespace lockstep::gl
