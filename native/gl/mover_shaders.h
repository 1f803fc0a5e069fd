#pragma once

#include <string>

#include "ir/layout.h"

// The shaders of `Mover`. They read the source through `a0`. `floats[0]` is its width and height, and the
// target's width; `floats[1]` is the column and row at which a copy starts.

namespace lockstep::gl {

std::string copy_shader(int version, ir::Format format);

/// The two stages that draw a `Mover::Point`, with its element in every channel.
std::string point_shader(int version);
std::string scatter_shader(int version, ir::Format format);

}  // namespace lockstep::gl
