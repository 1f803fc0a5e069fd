// The choices that are made for WebGPU. tests/cases/webgpu.js checks the values.
#include <gmock/gmock.h>

#include "compile/job.h"

namespace lockstep::compile {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kShared = "loads shared through workgroup memory";

ir::Target in_software() {
  ir::Target target = kWebGpu;
  target.is_software = true;
  return target;
}

Job product(const ir::Target& target, const std::string& loop, int side = 1024) {
  const std::string source = "function (a, b) { const { x, y } = this.thread; let sum = 0; " + loop +
                             " sum += a[y][i] * b[i][x]; return sum; }";
  return Job(target, source, {side, side}).array({side, side}).array({side, side});
}

TEST(Workgroups, ShareTheLoadsOfAProductOnACardAlone) {
  const std::string loop = "for (let i = 0; i < 1024; i++)";
  EXPECT_THAT(product(kWebGpu, loop).notes(), HasSubstr(kShared));
  EXPECT_THAT(product(kWebGpu, loop).compiled().routines[0].code, HasSubstr("workgroupBarrier"));
  EXPECT_THAT(product(in_software(), loop).notes(), Not(HasSubstr(kShared)));
}

TEST(Workgroups, ShareNothingInALoopThatIsShortOrIsATilesOwn) {
  for (const char* loop :
       {"for (let i = 0; i < 40; i++)", "for (let i = 0; i < y; i++)", "for (let i = y & ~3; i < 1024; i++)",
        "if (a[y][0] > 0) for (let i = 0; i < 1024; i++)"})
    EXPECT_THAT(product(kWebGpu, loop).notes(), Not(HasSubstr(kShared))) << loop;
}

TEST(Workgroups, FollowTheShapeOfTheGrid) {
  const auto shape_for = [](const std::vector<int>& output) {
    const ir::Workgroup group =
        Job(kWebGpu, "function () { return 1; }", output).compiled().routines[0].workgroup;
    return std::pair(group.columns, group.rows);
  };
  EXPECT_EQ(shape_for({1000}), std::pair(64, 1));
  EXPECT_EQ(shape_for({1000, 2}), std::pair(32, 2));
  EXPECT_EQ(shape_for({100, 100}), std::pair(8, 8));
  EXPECT_EQ(shape_for({1, 1000}), std::pair(1, 64));
}

TEST(Tiles, AreOneCellWhereMoreWouldLeaveACardIdle) {
  EXPECT_THAT(product(kWebGpu, "for (let i = 0; i < 64; i++)", 64).notes(), HasSubstr("tile 1 x 1"));
}

TEST(Tiles, StaySmallOnACardWhereThereIsNoLoop) {
  const auto notes_on = [](const ir::Target& target) {
    const char* blur =
        "function (a) { const { x, y } = this.thread; return a[y][x] + a[y + 1][x + 1] + a[y + 2][x]; }";
    return Job(target, blur, {2048, 2048}).array({2050, 2050}).notes();
  };
  EXPECT_THAT(notes_on(kWebGpu), HasSubstr("tile 4 x 4"));
  EXPECT_THAT(notes_on(in_software()), HasSubstr(" x 8"));
}

TEST(Reports, ComeFromTheRoutineThatComputesAndOnlyWhereAFaultIsPossible) {
  const auto reports = [](const std::string& body, bool cuts_loops, Purpose purpose = Purpose::Values) {
    Job job(kWebGpu, "function (a) { const x = this.thread.x; " + body + " }", {8});
    job.signature.check_bounds = true;
    job.target.cuts_loops = cuts_loops;
    job.options.purpose = purpose;
    const Compiled compiled = job.array({8}).compiled();
    EXPECT_EQ(compiled.routines.size(), 1);
    return compiled.routines[0].reports_faults;
  };
  const std::string long_loop = "let s = 0; for (let i = 0; i < 70000; i++) s = s / 2 + x; return s;";
  EXPECT_FALSE(reports("return a[x];", true));
  EXPECT_TRUE(reports("return a[x - 1];", false));
  EXPECT_FALSE(reports("return a[x - 1];", false, Purpose::Unchecked));
  EXPECT_TRUE(reports(long_loop, true));
  EXPECT_FALSE(reports(long_loop, false));
}

}  // namespace
}  // namespace lockstep::compile
