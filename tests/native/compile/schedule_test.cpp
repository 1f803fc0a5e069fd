// How a recurrence is scheduled, and how its cells are held.
#include <gmock/gmock.h>

#include "base/errors.h"
#include "compile/job.h"

namespace lockstep::compile {
namespace {

using ir::Format;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr int kInTurn = ir::Schedule::kInTurn;

Job job_for(const std::string& body, const std::vector<int>& output, const ir::Target& target = kCpu) {
  Job job(target, "function (a) { const { x, y, z } = this.thread, c = this.cells; " + body + " }", output);
  job.array({100});
  return job;
}

std::array<int, 3> delays_of(const std::string& body, const std::vector<int>& output = {100, 80}) {
  return job_for(body, output).compiled().sweep.value_or(Sweep{}).schedule.delay;
}

std::string refusal_of(const Job& job) {
  try {
    std::ignore = job.compiled();
  } catch (const SourceError& error) {
    return error.message;
  }
  return "";
}

TEST(Schedule, GivesEachAxisTheLeastDelay) {
  EXPECT_THAT(delays_of("return c[y][x - 1];"), ElementsAre(1, 0, 0));
  EXPECT_THAT(delays_of("return c[y - 1][a[x]];"), ElementsAre(0, 1, 0));
  EXPECT_THAT(delays_of("return c[y][x - 1] + c[y - 1][x];"), ElementsAre(1, 1, 0));
  EXPECT_THAT(delays_of("return c[y][x - 1] + c[y - 1][x + 1];"), ElementsAre(1, 2, 0));
  EXPECT_THAT(delays_of("return c[y][x - 1] + c[y - 2][x + 3];"), ElementsAre(1, 2, 0));
  EXPECT_THAT(delays_of("return c[y][x - 1] + c[y - 1][a[x]];"), ElementsAre(1, kInTurn, 0));
  EXPECT_THAT(delays_of("return c[z - 1][a[y]][a[x]];", {30, 30, 30}), ElementsAre(0, 0, 1));
  EXPECT_THAT(delays_of("return c[z][y][x - 1] + c[z][y - 1][x] + c[z - 1][y][x];", {30, 30, 30}),
              ElementsAre(1, 1, 1));
}

TEST(Schedule, SeesThroughHelpersClampsAndLoops) {
  const std::string left = "let s = c[y][x - 1]; ";
  EXPECT_THAT(delays_of(left + "const at = (j, i) => (i < 0 ? 0 : c[j][i]); return s + at(y - 1, x - 1);"),
              ElementsAre(1, 1, 0));
  EXPECT_THAT(delays_of(left + "return s + c[y - 1][Math.min(x + 2, 99)];"), ElementsAre(1, 3, 0));
  EXPECT_THAT(delays_of(left + "return s + c[y - 1][x - Math.abs(a[y])];"), ElementsAre(1, 1, 0));
  EXPECT_THAT(delays_of(left + "for (let k = 0; k <= x; k++) s += c[y - 1][k]; return s;"),
              ElementsAre(1, 1, 0));
  EXPECT_THAT(delays_of(left + "for (let k = x + 1; k > 0; k--) s += c[y - 1][k]; return s;"),
              ElementsAre(1, 2, 0));
}

TEST(Schedule, NamesTheReadThatForcesThePlainOrder) {
  const std::string body = "return c[y][x - 1] + c[y - 1][a[x]];";
  EXPECT_THAT(job_for(body, {100, 80}).notes(), HasSubstr("the plain order, since 'c[y - 1][a[x]]'"));
  EXPECT_THAT(refusal_of(job_for(body, {100, 80}, kWebGl2)), HasSubstr("'c[y - 1][a[x]]' may be too far"));
}

TEST(Schedule, RefusesOnlyAReadThatIsNeverOfAnEarlierCell) {
  EXPECT_THAT(refusal_of(job_for("return c[y][x];", {9, 9})), HasSubstr("'c[y][x]' is always this cell"));
  EXPECT_THAT(refusal_of(job_for("return c[y + 1][a[x]];", {9, 9})), HasSubstr("is always this cell"));
  EXPECT_EQ(refusal_of(job_for("let s = 1; for (let k = 0; k < 3; k++) s += c[x - k]; return s;", {9})), "");
}

TEST(Schedule, HoldsCellsAsIntsWhileFloatsWouldBeExact) {
  const auto format_of = [](const std::string& body, int side) {
    return job_for(body, {side, side}).compiled().sweep.value_or(Sweep{}).format;
  };
  const std::string gains = "return Math.max(c[y][x - 1], c[y - 1][x]) + 1000;";
  EXPECT_EQ(format_of(gains, 8000), Format::Int32);
  EXPECT_EQ(format_of(gains, 9000), Format::Float32);
  EXPECT_EQ(format_of("return (c[y][x - 1] + c[y - 1][x] + 1) % 1000;", 9000), Format::Int32);
  EXPECT_EQ(format_of("return c[y][x - 1] + c[y - 1][x] + 1;", 30), Format::Float32);
  EXPECT_EQ(format_of("return c[y][x - 1] + 0.5;", 30), Format::Float32);
}

TEST(Schedule, KeepsAFewRowsOfAReducedGrid) {
  for (const ir::Target& target : {kCpu, kWebGpu, kWebGl2}) {
    Job job = job_for("return Math.max(c[y][x - 1], c[y - 1][x]) + 1;", {50'000, 50'000}, target);
    job.options.fold = ir::Fold::ArgMax;
    const Compiled compiled = job.compiled();
    const ir::Grid& grid = job.signature.grid;
    EXPECT_THAT(grid_of_outputs(compiled, grid).size, ElementsAre(50'000, 1, 1));
    EXPECT_LE(padded_length(history_layout(compiled.sweep.value_or(Sweep{}), grid)), 800 * 50'000);
  }
}

}  // namespace
}  // namespace lockstep::compile
