#pragma once

#include <cstdint>
#include <string>

// The shaders that are not kernels. Their uniforms start as a routine's do, and go on with `a` and `b`, which
// are four whole numbers each.

namespace lockstep::webgpu {

inline constexpr int kItemsInWorkgroup = 64;

/// Each is run once for each of `a.x` items, and takes the buffers named, in that order.
enum class Move : uint8_t {
  Copy,     ///< (from, to): vector i goes to `a.y` + i
  Scatter,  ///< (from, to, moves): each is a `runtime::Move`, and no two have one target

  // A scatter by index lists. The target's own elements decide which write is the later: each is zeroed, and
  // then raised to the number of every item that names it.
  Locate,  ///< (list, places): adds one axis. `a` ends offset, step and format; `b` is extent, stride, axis,
           ///< and the place to start from
  Zero,    ///< (to, places)
  Claim,   ///< (to, places)
  Yield,   ///< (to, places): an item that has not won gets the place -1
  Place,   ///< (from, to, places)
  /// (from, places, to): `a` ends with the offset, step and element of the values; `b` has the offset and
  /// step of the places, and the `runtime::Combine`
  Accumulate,
};

inline constexpr size_t kMoves = 8;

/// One that `is_checked` takes the status last, and does nothing after a fault. `Locate` reports to it
/// instead.
std::string move_shader(Move move, bool is_checked);

/// Writes to its buffer 1 if a loop of `a.x` turns was cut, and else 0.
std::string loop_probe_shader();

/// Draws its buffer, which is a picture `a.x` wide and `a.y` high.
std::string picture_shader();

}  // namespace lockstep::webgpu
