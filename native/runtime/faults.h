#pragma once

#include "lower/program.h"
#include "runtime/form.h"
#include "runtime/pending.h"

namespace lockstep::runtime {

using ProgramRef = std::shared_ptr<const lower::Program>;

/// If `form` may fault, queues its status form, and has `pending` throw for the first cell that did.
/// `program` is what the fault's place points into, or null if the source is not the user's.
void watch_for_faults(Form& form, const ProgramRef& program, const Request& request, Pending& pending);

}  // namespace lockstep::runtime
