#include "runtime/tasks.h"

#include <gmock/gmock.h>

namespace lockstep::runtime {
namespace {

constexpr int kOutput = 1 << 20;

struct Task {
  int earlier;
  int crew;
  Words writes;
};

std::vector<Task> tasks_of(const std::vector<DeferredLaunch>& launches, int threads, bool is_shared) {
  const Words words = plan_tasks(launches, threads, is_shared);
  std::vector<Task> tasks;
  for (auto task = words.begin(); task != words.end(); task += *task) {
    const auto writes = task + 3 + task[3];
    tasks.push_back({task[1], task[2], {writes + 1, writes + *writes}});
  }
  return tasks;
}

/// Three planes of 10 rows of 64 floats, in tiles of 8 by 4.
DeferredLaunch planes(double cost, int bytes_read = 0) {
  return {.grid = {3, {64, 10, 3}},
          .tile = {8, 4},
          .tiles = {0, 0, 8, 9},
          .cost = cost,
          .reads = {{0, bytes_read}},
          .writes = {{kOutput, 30 * 256, 256}}};
}

TEST(Tasks, SmallWorkGetsNone) {
  EXPECT_THAT(tasks_of({planes(1e5), planes(1e5)}, 16, true), testing::IsEmpty());
}

TEST(Tasks, CopiedBandsSendBackEachByteOnce) {
  const std::vector<Task> tasks = tasks_of({planes(1e9)}, 16, false);
  ASSERT_EQ(tasks.size(), 9);
  int end = kOutput;
  for (const Task& task : tasks) {
    EXPECT_EQ(task.writes[0], end);
    end += task.writes[1];
  }
  EXPECT_EQ(end, kOutput + 30 * 256);
}

TEST(Tasks, AStageWaitsForAllBeforeItAndSmallLaunchesAreOneTask) {
  const std::vector<Task> tasks = tasks_of({planes(1e8), planes(10), planes(10), planes(1e8)}, 2, true);
  const int bands = static_cast<int>(tasks.size()) / 2;
  EXPECT_GE(bands, 8);
  for (int i = 0; i < std::ssize(tasks); ++i) {
    EXPECT_EQ(tasks[i].earlier, i < bands ? 0 : i == bands ? bands : bands + 1);
    EXPECT_EQ(tasks[i].crew, i == bands ? 1 : 2);
  }
}

TEST(Tasks, ARecurrenceIsOneTask) {
  DeferredLaunch sweep = planes(1e9);
  sweep.is_serial = true;
  EXPECT_EQ(tasks_of({sweep}, 16, true).size(), 1);
}

TEST(Tasks, CopiesGoToNoMoreThreadsThanRepayThem) {
  EXPECT_EQ(tasks_of({planes(1e9, 1e7)}, 16, false)[0].crew, 4);
  EXPECT_THAT(tasks_of({planes(1e9, 1e8)}, 16, false), testing::IsEmpty());
  EXPECT_EQ(tasks_of({planes(1e9, 1e8)}, 16, true)[0].crew, 16);
}

}  // namespace
}  // namespace lockstep::runtime
