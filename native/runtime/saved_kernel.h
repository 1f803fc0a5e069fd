#pragma once

#include <string>
#include <string_view>

#include "lower/program.h"
#include "runtime/settings.h"

// Kernels as JSON: `{ program, settings }`, and in a saved one also `format` and `version`. They hold source,
// never compiled code, so that a later compiler can open them. Each function throws a SourceError that names
// what is malformed.

namespace lockstep::runtime {

/// Version 2 added the settings that a reader of version 1 would ignore, and so give other results for.
inline constexpr int kSavedKernelVersion = 2;

struct KernelDefinition {
  lower::Program program;
  Settings settings;
};

/// Settings that the runtime does not know are ignored.
KernelDefinition read_definition(std::string_view json);

/// Checks a definition, and marks it with the format and the earliest version that has all its settings.
std::string save_kernel(std::string_view json);

/// Checks a saved kernel of any version so far. Each is a valid file of the next.
std::string open_kernel(std::string_view json);

}  // namespace lockstep::runtime
