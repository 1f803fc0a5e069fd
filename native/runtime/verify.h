#pragma once

#include <span>

#include "runtime/call.h"

namespace lockstep::runtime {

/// Drivers may fuse and fold, so floats may differ by this much of max(1, |expected|).
inline constexpr double kVerifyTolerance = 1e-3;
inline constexpr int kVerifiedCells = 64;

/// Compares a sample of the cells that `form` wrote to `outputs` with those of a width-1 form on `reference`,
/// the CPU. Throws a Diagnostic that starts "verification failed" if they differ.
void verify(const lower::Program& program, Settings settings, Call& call, const Form& form,
            std::span<const BufferRef> outputs, Backend& reference);

}  // namespace lockstep::runtime
