#pragma once

#include "runtime/form.h"

namespace lockstep::runtime {

/// Queues the routines of a recurrence, step by step, with a history that lasts as long as that takes.
void launch_sweep(Form& form, const Request& request, std::span<const Argument> outputs);

}  // namespace lockstep::runtime
