#pragma once

#include "lower/context.h"

// Native functions that are written in GLSL.

namespace lockstep::lower {

/// Calls the function in `source`, whose types come from its GLSL signature.
Value call_native(Context& cx, int source, const Values& arguments);

/// The injected GLSL, and each native that the kernel reaches, after those that it calls.
std::string collect_native_source(Context& cx);

}  // namespace lockstep::lower
