// What is done for drivers' sake is done where it is needed, and only there.
// tests/cases/special-values.js checks the values on the drivers themselves.
#include <gmock/gmock.h>

#include "compile/job.h"

namespace lockstep::compile {
namespace {

using testing::HasSubstr;
using testing::Not;

/// `x` and `y` may be any floats, and `i` is a small whole number.
Routine routine_of(const ir::Target& target, const std::string& body) {
  Job job(target, "function (a, b) { const i = this.thread.x, x = a[i], y = b[i]; " + body + " }", {1000});
  return job.array({1000}).array({1000}).compiled().routines[0];
}

std::string ir_of(const ir::Target& target, const std::string& expression) {
  return routine_of(target, "return " + expression + ";").ir;
}

TEST(Nans, AreTestedForBesideEachComparisonThatMayMeetOne) {
  for (const char* expression : {"x < y ? 1 : 2", "x === 3 ? 1 : 2", "Math.max(x, 0)"}) {
    EXPECT_THAT(ir_of(kWebGl2, expression), HasSubstr("is_nan")) << expression;
    EXPECT_THAT(ir_of(kCpu, expression), Not(HasSubstr("is_nan"))) << expression;
  }
  EXPECT_THAT(ir_of(kWebGl2, "Math.max(i / 8, 2.5)"), Not(HasSubstr("is_nan")));
}

TEST(Nans, CostNothingWhereASizeMeetsALimit) {
  EXPECT_THAT(ir_of(kWebGl2, "x * x + y * y < 4 ? 1 : 2"), Not(HasSubstr("is_nan")));
}

TEST(Nans, AreFoundByTheirBitsInAShaderThatAsksForStrictArithmetic) {
  const std::string code = routine_of(kWebGl2, "return Number.isNaN(x) ? 1 : y;").code;
  EXPECT_THAT(code, HasSubstr("0x7f800000"));
  EXPECT_THAT(code, Not(HasSubstr("isnan(v")));
  EXPECT_THAT(code, HasSubstr("isnan(gl_FragCoord.x)"));
}

TEST(Folds, ArePreventedWhereSomethingCouldCancel) {
  for (const char* expression : {"x + y - y", "x - x", "x / x", "x * y / y", "x / y * y", "x * 0", "0 / x"}) {
    for (const ir::Target& target : {kWebGl2, kWebGl1})
      EXPECT_THAT(ir_of(target, "(" + std::string(expression) + ") + 1"), HasSubstr("hidden.")) << expression;
    EXPECT_THAT(ir_of(kCpu, expression), Not(HasSubstr("hidden."))) << expression;
  }
}

TEST(Folds, CostNothingInOrdinaryArithmetic) {
  for (const char* expression : {"x * y + x", "x * x - y * y", "(x + y) * 0.5", "i * 3 - i + x"})
    EXPECT_THAT(ir_of(kWebGl2, expression), Not(HasSubstr("hidden."))) << expression;
}

TEST(Loops, StartFromValuesThatADriverCannotSee) {
  const std::string body = "let s = 0; for (let k = 0; k < 1000; k++) s = s * x + y; return s;";
  EXPECT_THAT(routine_of(kWebGl2, body).ir, HasSubstr("hidden.zero"));
  EXPECT_THAT(routine_of(kCpu, body).ir, Not(HasSubstr("hidden.zero")));
}

TEST(Loops, NeverStartFromTheSameValueAsOneAroundThem) {
  for (const std::string start : {"0", "x"}) {
    const std::string body = "let s = y; for (let p = " + start + "; p < 99; p++) for (let q = " + start +
                             "; q < 99; q++) s = s * p + q; return s;";
    EXPECT_THAT(routine_of(kWebGl2, body).ir, HasSubstr("hidden.zero[1]")) << start;
  }
}

TEST(WebGl1, ReadsNothingThatIsMediump) {
  const Routine routine = routine_of(kWebGl1, "return 4001;");
  EXPECT_THAT(routine.code, Not(HasSubstr("gl_FragCoord")));
  EXPECT_THAT(routine.ir, HasSubstr("hidden.one"));
}

TEST(Effort, ALargeKernelIsKeptSmallOnlyWhereDirect3DMayCompileIt) {
  const auto notes_of = [](const ir::Target& target) {
    Job job(target, R"(function (a) {
      let v = a[this.thread.x];
      for (let k = 0; k < 8; k++) v = Math.atan2(Math.sin(v), Math.pow(a[k], v)) + Math.asinh(v);
      return v;
    })",
            {1000});
    return job.array({1000}).notes();
  };
  ir::Target software = kWebGl2;
  software.compiles_slowly = false;
  EXPECT_THAT(notes_of(kWebGl2), HasSubstr("Direct3D"));
  EXPECT_THAT(notes_of(software), Not(HasSubstr("Direct3D")));
}

}  // namespace
}  // namespace lockstep::compile
