#pragma once

#include "runtime/request.h"

namespace lockstep::runtime {

/// Whether a graphics card would give the result of `request` sooner than the CPU on so many `threads`, if
/// the arguments are on the host and the result is wanted there. `compiled` is the CPU's code for it.
bool repays_trip(const compile::Compiled& compiled, const Request& request, bool is_reduced, int threads);

}  // namespace lockstep::runtime
