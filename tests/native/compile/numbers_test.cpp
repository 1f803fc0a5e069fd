// Whole-number arithmetic on machine types, against the same kernel on doubles.
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "compile/job.h"

namespace lockstep::compile {
namespace {

using testing::NanSensitiveDoubleEq;
using testing::Pointwise;

constexpr int kCells = 200;

std::vector<double> edgy_wholes(std::mt19937& random, double min, double max) {
  std::vector<double> values;
  for (int i = 0; i < kCells; ++i) {
    const double near = std::ldexp(random() % 2 == 0 ? 1 : -1, static_cast<int>(random() % 33)) +
                        static_cast<int>(random() % 5) - 2;
    const double anywhere = min + std::fmod(random(), max - min + 1);
    values.push_back(std::clamp(random() % 3 == 0 ? anywhere : near, min, max));
  }
  return values;
}

// `p` and `q` are int32 and `u` is uint32; or all three are within 2^24, as floats.
void expect_exact(const ir::Target& target, const std::string& expression, bool as_floats = false) {
  std::mt19937 random(7);
  Job job(target,
          "function (ps, qs, us) { const x = this.thread.x, p = ps[x], q = qs[x], u = us[x]; return " +
              expression + "; }",
          {kCells});
  for (const bool is_unsigned : {false, false, true}) {
    const double min = is_unsigned ? 0 : as_floats ? -0x1p24 : -0x1p31;
    const double max = as_floats ? 0x1p24 : is_unsigned ? 0x1p32 - 1 : 0x1p31 - 1;
    ir::Input& input = job.array({kCells}, edgy_wholes(random, min, max)).signature.inputs.back();
    if (as_floats) continue;
    input.layout.format = is_unsigned ? ir::Format::Uint32 : ir::Format::Int32;
    input.numbers = ir::Input::Numbers::Whole;
    input.min = min;
    input.max = max;
  }
  EXPECT_THAT(job.computed(), Pointwise(NanSensitiveDoubleEq(), job.meant())) << expression;
}

TEST(Numbers, SumsAndProductsAreExactBeyondInt32) {
  for (const char* expression : {"p + q", "p - u", "(p + q) - q", "p * 31 + q", "(p * 65599 + u) | 0", "-p",
                                 "Math.abs(p)", "(p + u) >>> 16"}) {
    expect_exact(kCpu, expression);
  }
}

TEST(Numbers, ComparisonsSeeEveryBit) {
  for (const char* expression : {"p < u", "p + 1 <= q", "p + 1 === p", "u - 1 < u", "Math.min(p, u) & 255",
                                 "Math.max(p + q, u) & 255", "Math.max(-Infinity, p) & 1"}) {
    expect_exact(kCpu, expression);
  }
}

TEST(Numbers, RemaindersAndRoundedQuotientsAreExact) {
  for (const char* expression :
       {"p % q", "u % q", "p % 7", "u % 10", "(p % q) & 255", "Math.floor(p / q) & 1023", "Math.floor(p / q)",
        "Math.ceil(u / q) & 1023", "(p / q) | 0", "Math.trunc(p / 3) & 15"}) {
    expect_exact(kCpu, expression);
    expect_exact(kWebGl2, expression);
  }
}

TEST(Numbers, AProductBeyondInt32HasAnExactRemainder) {
  for (const char* expression : {"((u * 16807) % 2147483647) & 65535", "((p * 48271) % q) & 65535",
                                 "(p * 1000 + q) % 3", "Math.floor(p * 40000 / u) & 255"}) {
    expect_exact(kCpu, expression);
  }
}

TEST(Numbers, FractionsAndSpecialValuesMixWithWholeNumbers) {
  for (const char* expression : {"(x & 1 ? p : 2.5) | 0", "((x & 1 ? p : 0.5) * 2 + 1) & 255",
                                 "((x & 1 ? u : Infinity) + 1) | 0", "(p % (x & 3)) + 1"}) {
    expect_exact(kCpu, expression);
  }
}

TEST(Numbers, FloatDataIsExactOnItsWayToABitOperator) {
  for (const char* expression : {"(p * 31 + q) | 0", "(p * u) % 1009", "(((p << 8) | 0) * 33 + q) >>> 8"})
    expect_exact(kCpu, expression, true);
}

TEST(Numbers, UpTo2To24WebGl1IsExactToo) {
  for (const char* expression : {"p % q", "Math.floor(p / q)", "Math.ceil(p / q)", "(x * 83221) % 977",
                                 "Math.floor(x * 83221 / (x + 3))"})
    expect_exact(kWebGl1, expression, true);
}

TEST(Numbers, AnArgumentThatWasOnceAFractionIsStillExactWhenWhole) {
  for (const double k : {16777217.0, 4294967295.0, -46341.0, 0.5}) {
    Job job(kCpu, "function (k) { return this.thread.x ? (k + 1) - k : (k * 3) % 7; }", {2});
    job.scalar(k, ir::Input::Numbers::Any);
    EXPECT_EQ(job.computed(), job.meant()) << k;
  }
}

}  // namespace
}  // namespace lockstep::compile
