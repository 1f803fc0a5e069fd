// That each optimisation fires. tests/cases/tuning.js checks the same kernels' values at awkward sizes.
#include <gmock/gmock.h>

#include "base/errors.h"
#include "compile/job.h"

namespace lockstep::compile {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kProduct = R"(function (a, b) {
  let sum = 0;
  for (let i = 0; i < b.length; i++) sum += a[this.thread.y][i] * b[i][this.thread.x];
  return sum;
})";

Job product(const ir::Target& target, int side) {
  return Job(target, kProduct, {side, side}).array({side, side}).array({side, side});
}

std::string ir_of(const Job& job) { return job.compiled().routines[0].ir; }

TEST(Tuning, AProductSharesItsFetchesAcrossRowsAndTurns) {
  for (const ir::Target& target : {kWebGl2, kWebGl1}) {
    const std::string notes = product(target, 1024).notes();
    EXPECT_THAT(notes, HasSubstr("tile 4 x 4"));
    EXPECT_THAT(notes, HasSubstr("loops unrolled by 4: 1"));
    EXPECT_THAT(notes, HasSubstr("texel fetches: 8\n"));
  }
}

TEST(Tuning, AnOddSizeKeepsTheTile) {
  EXPECT_THAT(product(kWebGl2, 1021).notes(), HasSubstr("tile 4 x 4"));
  EXPECT_GT(product(kCpu, 1021).compiled().routines[0].tile.rows, 1);
}

TEST(Tuning, OnTheCpuAProductFillsTheRegistersAndClampsNothing) {
  const Routine routine = product(kCpu, 512).compiled().routines[0];
  EXPECT_EQ(routine.tile.width * routine.tile.rows, 32);
  EXPECT_THAT(routine.ir, Not(HasSubstr("min_u")));
}

TEST(Tuning, ASmallGridKeepsEnoughFragmentsForARealGpu) {
  EXPECT_THAT(product(kWebGl2, 256).notes(),
              HasSubstr("tile 4 x 1: a larger tile would leave too few tiles"));
}

TEST(Tuning, RowsNeedDrawBuffers) {
  ir::Target plain = kWebGl1;
  plain.max_draw_buffers = 1;
  EXPECT_THAT(product(plain, 1024).notes(), HasSubstr("tile 4 x 1: the device has no more draw buffers"));
}

TEST(Tuning, ASizeGivenAsAnArgumentNeedsNoBoundsChecks) {
  Job job(kWebGl2, R"(function (a, b, n) {
    let sum = 0;
    for (let k = 0; k < n; k++) sum += a[this.thread.y * n + k] * b[k * n + this.thread.x];
    return sum;
  })",
          {1024, 1024});
  job.array({1 << 20}).array({1 << 20}).whole(1024, 0, 1024, true);
  EXPECT_THAT(job.notes(), HasSubstr("tile 4 x 4"));
  EXPECT_THAT(ir_of(job), Not(HasSubstr("less_equal")));
}

TEST(Tuning, AFilterIsUnrolledWithItsWeightsAsUniforms) {
  Job job(kWebGl2, R"(function (image, weights) {
    let sum = 0;
    for (let j = 0; j < 3; j++) {
      for (let i = 0; i < 3; i++) sum += image[this.thread.y + j][this.thread.x + i] * weights[j][i];
    }
    return sum;
  })",
          {64, 64});
  const std::string notes = job.array({66, 66}).array({3, 3}).notes();
  EXPECT_THAT(notes, HasSubstr("short loops unrolled: 2"));
  EXPECT_THAT(notes, HasSubstr("texel fetches: 6\n"));
  EXPECT_THAT(notes, HasSubstr("vectors read from uniforms: 3"));
}

TEST(Tuning, ALoopAroundTheThreadIndexIsUnrolled) {
  Job job(kCpu,
          "function (a) { let s = 0; for (let i = this.thread.x - 2; i <= this.thread.x + 2; i++) s += a[i]; "
          "return s; }",
          {16});
  EXPECT_THAT(job.array({16}).notes(), HasSubstr("short loops unrolled: 1"));
}

TEST(Tuning, WrapAroundAndClampsAreLeftToTheEdge) {
  for (const char* index :
       {"(this.thread.x + d + 1000) % 1000", "Math.min(Math.max(this.thread.x + d, 0), 999)"}) {
    for (const ir::Target& target : {kCpu, kWebGl2}) {
      Job job(target,
              "function (a) { let s = 0; for (let d = -2; d <= 2; d++) s += a[this.thread.y][" +
                  std::string(index) + "]; return s; }",
              {1000, 1000});
      EXPECT_THAT(job.array({1000, 1000}).notes(), HasSubstr("interior split from the edge")) << index;
    }
  }
}

TEST(Tuning, OnTheCpuAFilterSharesOnlyWhatItsRegistersHold) {
  Job job(kCpu, R"(function (image, weights) {
    let sum = 0;
    for (let j = 0; j < 5; j++) {
      for (let i = 0; i < 5; i++) sum += image[this.thread.y + j][this.thread.x + i] * weights[j][i];
    }
    return sum;
  })",
          {600, 600});
  EXPECT_THAT(job.array({604, 604}).array({5, 5}).notes(), HasSubstr("tile 16 x 1"));
}

TEST(Tuning, ALargeTileRepaysTheTestForTheEdge) {
  Job job(kCpu, R"(function (u) {
    const { x, y } = this.thread;
    if (x === 0 || y === 0 || x === 599 || y === 599) return u[y][x];
    return u[y][x - 1] + u[y][x + 1] + u[y - 1][x] + u[y + 1][x];
  })",
          {600, 600});
  EXPECT_THAT(job.array({600, 600}).notes(), HasSubstr("interior split from the edge"));
}

TEST(Tuning, CheapBranchesBecomeSelects) {
  Job job(kWebGl2, "function (a) { const v = a[this.thread.x]; return v > 0 ? v * 2 : v * 0.1; }", {64});
  EXPECT_THAT(job.array({64}).notes(), HasSubstr("branches made selects: 1"));
}

TEST(Tuning, ASearchKeepsItsCounterUniform) {
  Job job(kWebGl2,
          "function (a) { for (let i = 0; i < 100; i++) { if (a[i] > this.thread.x) return i; } return -1; }",
          {64});
  const std::string notes = job.array({100}).notes();
  EXPECT_THAT(notes, HasSubstr("loops masked: 1"));
  EXPECT_THAT(notes, HasSubstr("texel fetches: 1\n"));
}

TEST(Tuning, ACountOfTurnsKeepsNoCopyForTheCellsThatLeft) {
  Job job(
      kCpu,
      "function (a) { let n = 0; for (let v = a[this.thread.x]; n < 99 && v < 4; v += v) n++; return n; }",
      {64});
  const std::string ir = ir_of(job.array({64}));
  EXPECT_THAT(ir, testing::ContainsRegex("select %[0-9]+, 1, 0"));
  EXPECT_EQ(ir.find("select"), ir.rfind("select"));
}

TEST(Tuning, WidthOneSaysWhy) {
  Job job(kWebGl2,
          "function (a) { const h = new Float32Array(99); h[a[this.thread.x]] = 1; return h[a[0]]; }", {64});
  EXPECT_THAT(job.array({64}).notes(), HasSubstr("tile 1 x 1: a long local array has a variable index"));
  job.options.widen = false;
  EXPECT_THAT(job.notes(), HasSubstr("tile 1 x 1: widening is turned off"));
}

TEST(Faults, AreWatchedForOnlyWhereRangesAllowThem) {
  const auto may_fault = [](const ir::Target& target, const std::string& body, bool check_bounds = false) {
    Job job(target, "function (a) { const x = this.thread.x; " + body + " }", {8});
    job.signature.check_bounds = check_bounds;
    return job.array({8}).compiled().may_fault;
  };
  EXPECT_FALSE(may_fault(kWebGl2, "return x > 0 ? a[x - 1] : 0;", true));
  EXPECT_TRUE(may_fault(kWebGl2, "return a[x - 1];", true));
  EXPECT_FALSE(may_fault(kWebGl1, "return (x << 3) ^ 5;"));
  EXPECT_TRUE(may_fault(kWebGl1, "return a[x] ^ 5;"));

  ir::Target cutting = kWebGl2;
  cutting.cuts_loops = true;
  const auto sum_of = [](const char* turns) {
    return "let s = 0; for (let i = 0; i < " + std::string(turns) + "; i++) s = s / 2 + x; return s;";
  };
  EXPECT_FALSE(may_fault(cutting, sum_of("60000")));
  EXPECT_TRUE(may_fault(cutting, sum_of("70000")));
  EXPECT_FALSE(may_fault(kWebGl2, sum_of("70000")));
  EXPECT_FALSE(
      may_fault(cutting, "let n = 0, v = a[x]; while (n < 100 && v < 4) { v *= v; n++; } return n;"));
}

TEST(Limits, AreRefusedWithTheirNumbers) {
  const auto error_of = [](const Job& job) -> std::string {
    try {
      return job.notes();
    } catch (const Problem& error) {
      return error.message;
    }
  };
  ir::Target weak = kWebGl2;
  weak.max_textures = 1;
  EXPECT_THAT(error_of(product(weak, 64)), HasSubstr("reads 2 arrays, but this device has 1 texture units"));
  EXPECT_THAT(error_of(Job(kWebGl1, "function () { return 1; }", {20'000'000})),
              HasSubstr("too large for WebGL1"));
  EXPECT_THAT(error_of(Job(kCpu, "function () { for (;;) {} }", {1})), HasSubstr("never ends"));
}

}  // namespace
}  // namespace lockstep::compile
