#pragma once

#include <optional>
#include <string>

#include "syntax/span.h"

namespace lockstep::syntax {

/// Thrown for bad input, by any stage. Assertions are for our own bugs.
/// The shim raises it as an `Error` (or `RangeError`) with the place spelled out.
struct Diagnostic {
  std::string message;
  std::optional<Span> span = {};
  std::string hint = {};
  bool is_range_error = false;
};

}  // namespace lockstep::syntax
