#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "ir/signature.h"

// A recurrence is a kernel that reads its own earlier cells. Axes are numbered x, y, z here.

namespace lockstep::ir {

/// What `kernel.reduce` makes of the cells.
enum class Fold : uint8_t { None, Sum, Min, Max, ArgMin, ArgMax, Last };

/// When each cell is computed: at step `x * delay[0] + y * delay[1] + z * delay[2]`.
///
/// The invariant: every earlier cell that a cell reads has a smaller step. So the cells of one step can be
/// computed together. An alignment reads to the left and above, and has the delays 1, 1 and 0: its steps are
/// the anti-diagonals.
struct Schedule {
  /// As a delay: a row, or a plane, starts only when the one before it has ended.
  static constexpr int kInTurn = -1;

  std::array<int, 3> delay = {};

  /// The first axis with a delay, which is 1. A *lane* is a line of cells along it, one for each step.
  [[nodiscard]] int axis() const { return delay[0] != 0 ? 0 : delay[1] != 0 ? 1 : 2; }

  /// The two axes that tell lanes apart, the inner one first.
  [[nodiscard]] std::array<int, 2> lane_axes() const { return {axis() == 0 ? 1 : 0, axis() == 2 ? 1 : 2}; }

  /// The delays on a grid of `size`, and after them the number of steps. `Number` is a double or a Value.
  template <typename Number>
  [[nodiscard]] std::array<Number, 4> timing(const std::array<Number, 3>& size, Number one) const {
    std::array<Number, 4> made = {one, one, one, one};
    for (int i = 0; i < 3; ++i) {
      made[i] = delay[i] == kInTurn ? made[3] : one * delay[i];
      made[3] = made[3] + made[i] * (size[i] - 1);
    }
    return made;
  }
};

/// Where a run keeps the cells that are still to be read: an array of three axes,
/// `[outer][middle * components + component][inner]`.
struct History {
  std::array<int, 3> axes = {};  ///< of the grid: outer, middle and inner
  int components = 1;

  /// The most of the outer and of the middle axis that is kept. A longer one wraps round.
  std::array<int, 2> kept = {kMaxElements, kMaxElements};
};

/// The inputs that the runtime adds to a recurrence's own, in this order.
enum class SweepInput : uint8_t {
  History,
  Width,  ///< of the user's grid, as are the next two
  Height,
  Depth,
  Step,   ///< the first of this launch
  Steps,  ///< how many it takes
  Lag,    ///< how many steps a workgroup is behind the one before it
};
inline constexpr int kSweepInputs = 7;

struct Recurrence {
  /// What a Cell gives: each component of the result, and then any that a fold has added. Empty if the kernel
  /// is no recurrence.
  std::vector<Input> components;

  Schedule schedule;
  std::array<int, 3> reach = {};  ///< how far back along each axis a read may be
  History history;
  int first_input = 0;  ///< of the SweepInputs

  /// The function yields what a fold has made of a lane so far, and only each lane's last yield is wanted.
  bool is_folded = false;
};

}  // namespace lockstep::ir
