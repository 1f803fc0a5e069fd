#pragma once

#include <string>

#include "ir/layout.h"
#include "ir/target.h"

// The shaders of `Mover`. They read the source through `a0`. `floats[0]` is its width and height, and the
// target's width and 1; `floats[1]` is the column and row at which a copy starts.

namespace lockstep::gl {

std::string copy_shader(ir::Language language, ir::Format format);

/// The two stages that draw a `Mover::Point`, with its element in every channel.
std::string point_shader(ir::Language language);
std::string scatter_shader(ir::Language language, ir::Format format);

}  // namespace lockstep::gl
