#pragma once

#include "lower/program.h"
#include "runtime/form.h"
#include "runtime/pending.h"

namespace lockstep::runtime {

using ProgramRef = std::shared_ptr<const lower::Program>;

/// As `launch`, and if `form` may fault, has `pending` throw for the first cell that did.
/// `program` is what the fault's place points into, or null if the source is not the user's. `refusal` is
/// what `this.refuse` then throws, with the detail in place of its `{}`.
void launch_watched(Form& form, const ProgramRef& program, const Request& request,
                    std::span<Argument> outputs, Pending& pending, const Problem* refusal = nullptr);

}  // namespace lockstep::runtime
