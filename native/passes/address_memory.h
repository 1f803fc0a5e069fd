#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Replaces each Read with loads from the CPU's memory: one for a run of four, else one a lane. A sweep's own
/// loads and stores are taken apart likewise.
/// An address that ranges cannot keep near its array is clamped to the memory, so no load can trap,
/// whatever earlier passes speculated.
void address_memory(ir::Function& fn);

}  // namespace lockstep::passes
