#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace lockstep::runtime {

class Buffer;

/// Two positions, each in its linear buffer.
struct Move {
  int32_t from;
  int32_t to;
};

/// How a value joins the one that it lands on.
enum class Combine : uint8_t { Replace, Add, Min, Max };
inline constexpr std::array<std::string_view, 4> kCombineNames = {"replace", "add", "min", "max"};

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
