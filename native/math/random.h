#pragma once

#include <array>
#include <cstdint>

namespace lockstep::math {

/// What `Math.random()` gives in a kernel, on a target with integers, after `drawn` earlier draws in the same
/// cell. `cell` is the row-major index in the grid, and `seed` has the two words of `Param::Source::Seed`.
double draw(std::array<int, 2> seed, uint32_t cell, uint32_t drawn);

}  // namespace lockstep::math
