#pragma once

#include "runtime/faults.h"
#include "runtime/settings.h"

namespace lockstep::runtime {

/// Drivers may fuse and fold, so floats may differ by this much of max(1, |expected|).
inline constexpr double kVerifyTolerance = 1e-3;
inline constexpr int kVerifiedCells = 64;

/// Has `pending` compare a sample of the cells that `form` wrote to `outputs` with those of a width-1 form on
/// `reference`, the CPU. If they differ it throws a DeviceError that starts "verification failed".
void verify(const FormRef& form, const lower::Program& program, Settings settings, const Request& request,
            std::span<const Argument> outputs, Backend& reference, Pending& pending);

}  // namespace lockstep::runtime
