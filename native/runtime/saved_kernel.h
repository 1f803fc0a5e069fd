#pragma once

#include <string>
#include <string_view>

#include "lower/program.h"
#include "runtime/settings.h"

// Kernels as JSON: `{ program, settings }`, and in a saved one also `format` and `version`. They hold source,
// never compiled code, so that a later compiler can open them. Each function throws a SourceError that names
// what is malformed.

namespace lockstep::runtime {

inline constexpr int kSavedKernelVersion = 1;

struct KernelDefinition {
  lower::Program program;
  Settings settings;
};

/// Settings that the runtime does not know are ignored.
KernelDefinition read_definition(std::string_view json);

/// Checks a definition, and marks it with the format and its current version.
std::string save_kernel(std::string_view json);

/// Checks a saved kernel of any version so far, and gives it in the current one.
std::string open_kernel(std::string_view json);

}  // namespace lockstep::runtime
