#pragma once

#include <cstdint>
#include <span>

namespace lockstep::runtime {

class Buffer;

/// Two positions, each in its linear buffer.
struct Move {
  int32_t from;
  int32_t to;
};

/// The two ways to write part of a buffer. Source and target have one
/// format, and are not the same buffer. Each costs what it moves, whatever the target's size.
class Mover {
 public:
  Mover() = default;
  Mover(const Mover&) = delete;
  Mover& operator=(const Mover&) = delete;
  virtual ~Mover() = default;

  /// Copies the first `count` elements of `source` to `first` in `target`. Both are multiples of 4.
  virtual void copy(const Buffer& source, Buffer& target, int first, int count) = 0;

  /// Of two moves to one position, the later wins.
  virtual void scatter(const Buffer& source, Buffer& target, std::span<const Move> moves) = 0;
};

}  // namespace lockstep::runtime
