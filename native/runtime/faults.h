#pragma once

#include "runtime/call.h"

namespace lockstep::runtime {

/// Runs the status form of `form`, which may fault: one float a cell, and 0 where all went well.
BufferRef run_status(Call& call, Form& form);

/// Throws a Diagnostic for the first cell at which `form` faults, if there is one.
void check_faults(Call& call, Form& form);

}  // namespace lockstep::runtime
