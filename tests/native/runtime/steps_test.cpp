#include "runtime/steps.h"

#include <gmock/gmock.h>

namespace lockstep::runtime {
namespace {

constexpr int kLanes = 8;
constexpr ir::Target kWebGpu{.language = ir::Language::Wgsl};

Steps steps_for(std::array<int, 3> delay, std::array<int, 3> size) {
  return {{delay}, {3, size}, {.workgroup = {kLanes, 1}, .steps_at_once = 5}, kWebGpu};
}

// As passes/sweep_workgroups.h has it, an invocation takes its workgroup's lag from the dispatch's step.
void expect_each_cell_in_a_launch(std::array<int, 3> delay, std::array<int, 3> size) {
  const ir::Schedule schedule{delay};
  const Steps steps = steps_for(delay, size);
  const auto timing = schedule.timing<int>(size, 1);
  const auto [inner, outer] = schedule.lane_axes();
  for (int index = 0; index < size[0] * size[1] * size[2]; ++index) {
    const std::array cell = {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
    const int step =
        cell[0] * timing[0] + cell[1] * timing[1] + cell[2] * timing[2] + cell[inner] / kLanes * steps.lag;
    const int first = step - step % steps.at_once;
    const Band lanes = steps.lanes(first, std::min(first + steps.at_once, steps.end) - 1);
    ASSERT_LT(step, steps.end);
    ASSERT_EQ(lanes.column % kLanes, 0);
    ASSERT_TRUE(cell[inner] >= lanes.column && cell[inner] < lanes.column + lanes.columns) << index;
    ASSERT_TRUE(cell[outer] >= lanes.row && cell[outer] < lanes.row + lanes.rows) << index;
  }
}

TEST(Steps, ReachEveryCell) {
  constexpr int kInTurn = ir::Schedule::kInTurn;
  for (const std::array<int, 3> delay : {std::array{1, 0, 0},
                                         {1, 1, 0},
                                         {1, 3, 0},
                                         {1, 1, 2},
                                         {1, kInTurn, 0},
                                         {1, 2, kInTurn},
                                         {0, 1, 0},
                                         {0, 1, 3},
                                         {0, 0, 1}}) {
    for (const std::array<int, 3> size : {std::array{1, 1, 1}, {3, 41, 1}, {41, 3, 2}, {19, 26, 5}})
      expect_each_cell_in_a_launch(delay, size);
  }
}

TEST(Steps, AreTakenOneAtATimeWhereAWorkgroupReadsOneThatIsNotAhead) {
  EXPECT_EQ(steps_for({1, 1, 0}, {50, 50, 4}).at_once, 5);
  EXPECT_EQ(steps_for({0, 1, 0}, {kLanes, 50, 4}).at_once, 5);
  EXPECT_EQ(steps_for({0, 1, 0}, {kLanes + 1, 50, 1}).at_once, 1);
  EXPECT_EQ(steps_for({1, 1, 1}, {50, 50, 4}).at_once, 1);
  EXPECT_EQ(steps_for({0, 0, 1}, {kLanes, 2, 50}).at_once, 1);
}

}  // namespace
}  // namespace lockstep::runtime
