#pragma once

#include "runtime/request.h"

namespace lockstep::runtime {

/// The value of a parameter on this call. Those that say where buffers lie are 0: `launch` knows them.
double value_of(const ir::Param& param, const Request& request);

}  // namespace lockstep::runtime
