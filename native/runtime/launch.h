#pragma once

#include "runtime/form.h"

namespace lockstep::runtime {

/// Queues all of `form` on its backend, which needs a Visit, and gives each of `outputs` a new storage.
/// An input is sent when a routine first reads it.
void launch(Form& form, const Request& request, std::span<Argument> outputs);

/// The two halves of `launch`, for a caller that wants `only` some tiles.
void allocate_outputs(Form& form, const ir::Grid& grid, std::span<Argument> outputs);
void launch_routine(Form& form, size_t index, const Request& request, std::span<const Argument> outputs,
                    std::optional<Part> only = {});

}  // namespace lockstep::runtime
