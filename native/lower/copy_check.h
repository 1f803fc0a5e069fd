#pragma once

#include <optional>
#include <vector>

#include "base/span.h"

namespace lockstep::lower {

/// One step in a kernel's use of its local arrays and records, or in its control flow.
struct Event {
  enum class Kind : uint8_t {
    Create,  ///< object `subject`
    Copy,    ///< `subject` becomes a copy of `source`
    Read,
    Write,
    Label,  ///< label `subject`
    Jump,   ///< to label `subject`
    Fork,   ///< to label `subject`, or straight on
  };

  Kind kind = Kind::Create;
  int subject = 0;
  int source = 0;
  Span span = {};
};

/// A read that could tell a copy from the alias that it stands for.
struct ObservedCopy {
  Span read;
  Span copy;
};

/// Looks for a path on which an object is copied, one of the two is written, and the other is then read.
std::optional<ObservedCopy> find_observed_copy(const std::vector<Event>& events);

}  // namespace lockstep::lower
