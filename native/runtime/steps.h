#pragma once

#include <array>

#include "compile/compile.h"
#include "runtime/bands.h"

namespace lockstep::runtime {

/// The launches that take a GPU through the steps of a recurrence, and the lanes that each must reach.
class Steps {
 public:
  /// Throws a CallError if there are too many.
  Steps(const ir::Schedule& schedule, const ir::Grid& grid, const compile::Routine& routine,
        const ir::Target& target);

  /// Launches start at the multiples of `at_once` below `end`.
  int end = 0;
  int at_once = 1;
  int lag = 0;  ///< `ir::SweepInput::Lag`

  /// Whole workgroups that hold every lane with a cell from step `first` to step `last`.
  [[nodiscard]] Band lanes(int first, int last) const;

 private:
  std::array<int, 2> counts_ = {};     ///< of lanes
  std::array<double, 2> delays_ = {};  ///< from one lane to the next, with its share of the lag
  double length_ = 0;                  ///< of a lane
  int workgroup_ = 1;
};

}  // namespace lockstep::runtime
