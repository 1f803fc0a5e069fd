#pragma once

#include <optional>
#include <string>

#include "base/span.h"

// What is thrown for bad input and for a machine that fails. Assertions are for our own bugs.

namespace lockstep {

/// A span in the user's terms.
struct Place {
  std::string function;
  int line = 0;  ///< from 1, as is `column`
  int column = 0;
  std::string excerpt;  ///< the source line (a window of it, if long), and a line with the caret
};

/// What the three errors have in common. The shim raises each as an `Error` or a `RangeError`.
struct Problem {
  std::string message;
  std::optional<Span> span = {};
  std::string hint = {};
  bool is_range_error = false;
  std::optional<Place> place = {};  ///< of `span`, filled in by whoever has the program
};

/// The text of a kernel, or of a saved one, is at fault.
struct SourceError : Problem {};

/// The arguments or sizes of one call are at fault. The same kernel may well run on others.
struct CallError : Problem {};

/// The machine is at fault: it ran out of memory, lost its context, or refused or spoiled the work.
struct DeviceError : Problem {};

/// The whole message: "text (function:line:column)", the excerpt, and the hint.
std::string describe(const Problem& problem);

}  // namespace lockstep
