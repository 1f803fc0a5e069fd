#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// What the memory must have after its last buffer. It is enough that a byte as an index needs no clamp.
inline constexpr int kSpareBytes = 1 << 16;

/// Where a store goes that is not wanted: just before the first buffer. Nothing there is ever needed.
inline constexpr int kDiscardAddress = (1 << 20) - 64;

/// Replaces each Read with loads from the CPU's memory: one for a run of four, else one a lane. Lanes that
/// are a fixed way apart load four elements each, which the reads of their neighbours share. A sweep's own
/// loads and stores are taken apart likewise.
/// An address that ranges cannot keep near its array is clamped to the memory, so no load can trap,
/// whatever earlier passes speculated. An index into a local array is clamped likewise.
void address_memory(ir::Function& fn);

}  // namespace lockstep::passes
