#pragma once

#include <string>

#include "ir/function.h"

namespace lockstep::wgsl {

/// The compute shader for a function that `launch_invocations` has been through, and whose first
/// `float_params` parameters are Floats. `compile::Routine` says how it is driven.
std::string print(const ir::Function& fn, int float_params);

}  // namespace lockstep::wgsl
