#pragma once

#include <cstdint>
#include <span>

#include "runtime/backend.h"

namespace lockstep::arrays {

/// Two positions, each in its linear buffer.
struct Move {
  int32_t from;
  int32_t to;
};

/// What a backend adds for device arrays: the two ways to write part of a buffer. Source and target have one
/// format, and are not the same buffer. Each costs what it moves, whatever the target's size.
class Mover {
 public:
  Mover() = default;
  Mover(const Mover&) = delete;
  Mover& operator=(const Mover&) = delete;
  virtual ~Mover() = default;

  /// Copies the first `count` elements of `source` to `first` in `target`. Both are multiples of 4.
  virtual void copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) = 0;

  /// Of two moves to one position, the later wins.
  virtual void scatter(const runtime::Buffer& source, runtime::Buffer& target,
                       std::span<const Move> moves) = 0;
};

}  // namespace lockstep::arrays
