#pragma once

#include <cstdint>

namespace lockstep {

/// A range of bytes in one of a program's sources.
struct Span {
  uint32_t source = 0;
  uint32_t begin = 0;
  uint32_t end = 0;

  bool operator==(const Span&) const = default;
};

}  // namespace lockstep
