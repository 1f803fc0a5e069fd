#pragma once

#include "runtime/host.h"

namespace lockstep::bindings {

/// The values of the call in progress, which web/src/engine/host.ts holds.
runtime::Host& javascript_host();

}  // namespace lockstep::bindings
