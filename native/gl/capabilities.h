#pragma once

#include "gl/context.h"
#include "runtime/backend.h"

namespace lockstep::gl {

/// Enables the extensions that we use, and asks what the context can do. It must be done again after a loss.
/// Throws a Diagnostic if its floats are too coarse for any kernel.
runtime::Backend::Traits examine(Context& context);

/// Whether the driver ends long loops early, without a sign. llvmpipe does, after 65,535 turns.
bool cuts_loops(Context& context);

}  // namespace lockstep::gl
