#pragma once

#include "gl/context.h"
#include "runtime/backend.h"

namespace lockstep::gl {

/// Enables the extensions that we use, and asks what the context can do. It must be done again after a loss.
/// Throws a DeviceError if no kernel could be trusted on it.
runtime::Backend::Traits examine(Context& context);

}  // namespace lockstep::gl
