#include "runtime/steps.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "runtime/text.h"

namespace lockstep::runtime {

Steps::Steps(const ir::Schedule& schedule, const ir::Grid& grid, const compile::Routine& routine,
             const ir::Target& target)
    : length_(grid.size[schedule.axis()]), workgroup_(routine.workgroup.columns) {
  const auto timing =
      schedule.timing<double>({1.0 * grid.size[0], 1.0 * grid.size[1], 1.0 * grid.size[2]}, 1);
  const auto [inner, outer] = schedule.lane_axes();
  counts_ = {grid.size[inner], grid.size[outer]};
  delays_ = {timing[inner], timing[outer]};

  const int later_workgroups = (counts_[0] - 1) / workgroup_;
  // A lag helps only where lanes read those before them. A workgroup cannot wait for any other.
  const bool is_inner_safe = schedule.axis() == 0 || later_workgroups == 0;
  const bool is_outer_safe = counts_[1] == 1 || (schedule.axis() != 2 && delays_[1] == 0);
  if (is_inner_safe && is_outer_safe) at_once = routine.steps_at_once;
  if (at_once > 1 && delays_[0] != 0) lag = at_once;
  delays_[0] += 1.0 * lag / workgroup_;

  const double steps = timing[3] + 1.0 * lag * later_workgroups;
  if (steps > compile::most_steps(target)) {
    throw CallError{{.message = "The recurrence takes " + number_text(steps) +
                                " steps, one after another, and the limit here is " +
                                number_text(compile::most_steps(target)),
                     .hint = "mode 'cpu' has no such limit, and is faster where a step has few cells",
                     .is_range_error = true}};
  }
  end = static_cast<int>(steps);
}

Band Steps::lanes(int first, int last) const {
  std::array<int, 2> begin = {};
  std::array<int, 2> stop = counts_;
  for (const int axis : {0, 1}) {
    if (delays_[axis] == 0) continue;
    const double span = length_ - 1 + delays_[1 - axis] * (counts_[1 - axis] - 1);
    const auto lane_at = [&](double step) {
      return static_cast<int>(std::clamp<double>(std::floor(step / delays_[axis]), 0, counts_[axis] - 1));
    };
    begin[axis] = lane_at(first - span);
    stop[axis] = lane_at(last + lag) + 1;
  }
  begin[0] -= begin[0] % workgroup_;
  return {begin[0], begin[1], stop[0] - begin[0], stop[1] - begin[1]};
}

}  // namespace lockstep::runtime
