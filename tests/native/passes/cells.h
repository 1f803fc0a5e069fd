#pragma once

#include <optional>
#include <vector>

#include "ir/interpret.h"

namespace lockstep::passes {

/// The first few cells of the first output of `fn`, at any stage of a compile, as float32s. Empty if it reads
/// a texture, uniforms or workgroup memory, which the interpreter does not have. On the CPU, the grid and
/// every array must be of rank 1.
std::optional<std::vector<float>> cells_of(const ir::Function& fn, ir::Environment environment);

}  // namespace lockstep::passes
