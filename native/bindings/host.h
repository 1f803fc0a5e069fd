#pragma once

#include "runtime/host.h"

namespace lockstep::bindings {

/// The values that web/src/engine/host.ts keeps.
runtime::Host& javascript_host();

/// A value from the shim, which is ours to release unless it is the caller's own.
inline runtime::HostRef adopt(runtime::HostValue value) {
  return value < 0 ? runtime::HostRef::borrow(value) : runtime::HostRef(javascript_host(), value);
}

}  // namespace lockstep::bindings
