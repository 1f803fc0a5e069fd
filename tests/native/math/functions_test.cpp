#include <gtest/gtest.h>

#include <numbers>

#include "ir/evaluate.h"
#include "math/formula.h"
#include "math/samples.h"

namespace lockstep::math {
namespace {

using ir::Op;
using ir::Value;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kPromise = 1e-5;

double javascript(Op op, double x, double y = 0) { return evaluate(op, ir::Kind::Number, x, y, 0); }

/// Relative to `want`, or to `floor` if that is larger.
double error_of(double got, double want, double floor) {
  const double rounded = ir::narrow(ir::Kind::Float, want);
  if (got == rounded || (std::isnan(got) && std::isnan(want))) return 0;
  if (!std::isfinite(got) || !std::isfinite(rounded)) return kInfinity;
  return std::abs(got - want) / std::max(std::abs(want), floor);
}

struct Sweep {
  Op op;
  double largest;        // argument
  double limit;          // of the error
  double floor = 1e-37;  // results below it are held to an absolute error
};

constexpr auto kSweeps = std::to_array<Sweep>({
    {Op::Exp, 88.7, 5e-6, 1e-30}, {Op::Expm1, 88.7, 5e-6}, {Op::Log, 3e38, 3e-7},
    {Op::Log1p, 3e38, 3e-7},      {Op::Log2, 3e38, 3e-7},  {Op::Log10, 3e38, 5e-7},
    {Op::Cbrt, 3e38, 3e-7},       {Op::Sin, 1e4, 3e-7, 1}, {Op::Cos, 1e4, 3e-7, 1},
    {Op::Sin, 1e6, 5e-5, 1},      {Op::Sin, 3.1, 3e-7},    {Op::Tan, 10, kPromise, 1},
    {Op::Asin, 1, 6e-7},          {Op::Acos, 1, 6e-7},     {Op::Atan, 3e38, 6e-7},
    {Op::Sinh, 89.4, 9e-6},       {Op::Cosh, 89.4, 9e-6},  {Op::Tanh, 1e3, 3e-6},
    {Op::Asinh, 3e38, 6e-7},      {Op::Acosh, 3e38, 6e-7}, {Op::Atanh, 1, 6e-7},
    {Op::Round, 3e38, 0},         {Op::Sqrt, 3e38, 5e-7},
});

const std::vector<double>& special_values() {
  static const std::vector<double> values = {
      0,   1,   -1,   0.5,    -0.5,    2,       -2,       3,        -3,        2.5,        -2.5, 33,
      -33, 200, -200, 0x1p24, -0x1p24, 0x1p100, -0x1p100, 0x1p-100, kInfinity, -kInfinity, NAN};
  return values;
}

class Functions : public testing::TestWithParam<Machine> {
 protected:
  /// WebGL1 does not promise NaN.
  static void expect_near(Formula& formula, Op op, double x, double y, double limit, double floor) {
    const double want = javascript(op, x, y);
    if (!GetParam().target.has_integers() && (std::isnan(want) || std::isnan(x + y))) return;
    const double got = formula(x, y);
    EXPECT_LE(error_of(got, want, floor), limit) << name_of(op) << "(" << x << ", " << y << ") = " << got;
  }

  Samples samples;
};

TEST_P(Functions, AreAccurateAcrossTheirDomains) {
  for (const Sweep& sweep : kSweeps) {
    Formula formula = formula_of(sweep.op, 1);
    formula.expand(GetParam());
    for (int i = 0; i < kSamples / 3 && !HasFailure(); ++i) {
      const double near = std::min(sweep.largest, 4.0);
      for (const double x : {samples.between(-near, near), samples.between(-sweep.largest, sweep.largest),
                             samples.sign() * samples.magnitude(1e-30, sweep.largest)}) {
        expect_near(formula, sweep.op, x, 0, sweep.limit, sweep.floor);
      }
    }
  }
}

TEST_P(Functions, HaveJavaScriptsSpecialValues) {
  for (const Sweep& sweep : kSweeps) {
    Formula formula = formula_of(sweep.op, 1);
    formula.expand(GetParam());
    for (const double x : special_values()) {
      const bool is_past_reduction = (sweep.op == Op::Sin || sweep.op == Op::Cos || sweep.op == Op::Tan) &&
                                     std::abs(x) > 1e4 && std::isfinite(x);
      if (!is_past_reduction) expect_near(formula, sweep.op, x, 0, kPromise, 1);
    }
  }
  for (const Op op : {Op::Pow, Op::Atan2, Op::Hypot}) {
    Formula formula = formula_of(op, 2);
    formula.expand(GetParam());
    for (const double x : special_values()) {
      for (const double y : special_values()) expect_near(formula, op, x, y, kPromise, 1e-30);
    }
  }
}

TEST_P(Functions, OfTwoArgumentsAreAccurate) {
  for (const Op op : {Op::Atan2, Op::Hypot}) {
    Formula formula = formula_of(op, 2);
    formula.expand(GetParam());
    for (int i = 0; i < kSamples && !HasFailure(); ++i) {
      const double x = samples.sign() * samples.magnitude(1e-35, 1e35);
      expect_near(formula, op, x, static_cast<float>(x * samples.between(-3, 3)), 6e-7, 1e-37);
    }
  }
}

TEST_P(Functions, PowIsAccurateUpToOverflow) {
  Formula pow = formula_of(Op::Pow, 2);
  pow.expand(GetParam());
  for (int i = 0; i < kSamples && !HasFailure(); ++i) {
    const double x = i % 2 == 0 ? samples.between(0.3, 3) : samples.magnitude(1e-30, 1e30);
    const double y = static_cast<float>(samples.between(-100, 127) / std::log2(x));
    expect_near(pow, Op::Pow, x, y, kPromise, 1e-37);
    expect_near(pow, Op::Pow, -x, std::trunc(y), kPromise, 1e-37);
  }
}

TEST_P(Functions, PowIsExactForWholeResults) {
  Formula pow = formula_of(Op::Pow, 2);
  pow.expand(GetParam());
  for (int base = -40; base <= 40; ++base) {
    for (int n = 0; n <= 24 && std::pow(std::abs(base), n) <= 0x1p24; ++n)
      EXPECT_EQ(pow(base, n), std::pow(base, n));
  }
}

TEST_P(Functions, PowIsExactForPowersOfTwoAndWholeRoots) {
  Formula pow = formula_of(Op::Pow, 2);
  pow.expand(GetParam());
  for (int n = -100; n <= 126; ++n) EXPECT_EQ(pow(2, n), std::ldexp(1, n)) << n;
  for (int n = 1; n <= 64; ++n) {
    EXPECT_EQ(pow(n * n, 0.5), n);
    EXPECT_EQ(pow(n * n, 1.5), n * n * n);
    EXPECT_EQ(pow(n * n * n * n, 0.25), n);
  }
}

TEST_P(Functions, RootsAreWholeAtSquaresAndOnTheRightSideBetweenThem) {
  Formula root = formula_of(Op::Sqrt, 1);
  root.expand(GetParam());
  for (int n = 0; n <= 4096; ++n) ASSERT_EQ(root(n * n), n);
  for (int n = 2; n <= 2048; ++n) {
    ASSERT_LT(root(n * n - 1), n);
    ASSERT_GT(root(n * n + 1), n);
  }
}

TEST_P(Functions, HypotIsExactForRightTrianglesWithWholeSides) {
  Formula hypot = formula_of(Op::Hypot, 2);
  hypot.expand(GetParam());
  for (int m = 2; m <= 45; ++m) {
    for (int n = 1; n < m; ++n) ASSERT_EQ(hypot(m * m - n * n, -2 * m * n), m * m + n * n);
  }
}

TEST_P(Functions, PowOfAConstantExponentIsShort) {
  for (const double y : {0.5, -0.5, 1.5, -1.5, -2.0, 11.0}) {
    Formula pow(ir::kFloat, [&](Value x, Value) { return apply(Op::Pow, x, y); });
    EXPECT_LE(pow.expand(GetParam()).operations(), GetParam().target.rounds_correctly() ? 9 : 32) << y;
    for (const double x : special_values()) expect_near(pow, Op::Pow, x, y, 1e-6, 1e-30);
  }
}

TEST_P(Functions, LogarithmsOfWholeNumbersRoundToTheRightDigitCount) {
  for (const auto& [op, base] : {std::pair(Op::Log2, 2), std::pair(Op::Log10, 10)}) {
    Formula log = formula_of(op, 1);
    log.expand(GetParam());
    for (int n = 2; std::pow(base, n) < 0x1p24; ++n) {
      const double power = std::pow(base, n);
      EXPECT_EQ(log(power), n);
      EXPECT_EQ(log(1 / power), -n);
      EXPECT_LT(log(power - 1), n);
      EXPECT_GT(log(power + 1), n);
    }
  }
}

TEST_P(Functions, AreExactWhereProgramsCompareThem) {
  const auto at = [](Op op, double x) { return formula_of(op, 1).expand(GetParam())(x); };
  EXPECT_EQ(at(Op::Exp, 0), 1);
  EXPECT_EQ(at(Op::Log, 1), 0);
  EXPECT_EQ(at(Op::Cos, 0), 1);
  EXPECT_EQ(at(Op::Cos, std::numbers::pi), -1);
  EXPECT_EQ(at(Op::Sin, std::numbers::pi / 2), 1);
  EXPECT_EQ(at(Op::Acos, 1), 0);
  EXPECT_EQ(at(Op::Tanh, 100), 1);
  EXPECT_EQ(at(Op::Round, 0.49999997F), 0);
  EXPECT_EQ(at(Op::Round, 8388609), 8388609);

  Formula cbrt = formula_of(Op::Cbrt, 1);
  cbrt.expand(GetParam());
  for (int n = -256; n <= 256; ++n) EXPECT_EQ(cbrt(n * n * n), n);
}

TEST_P(Functions, TrigonometryStaysInRangeFarFromZero) {
  for (const Op op : {Op::Sin, Op::Cos, Op::Tan}) {
    Formula formula = formula_of(op, 1);
    formula.expand(GetParam());
    for (int i = 0; i < kSamples; ++i) {
      const double x = samples.sign() * samples.magnitude(1e4, 3e38);
      ASSERT_LE(std::abs(formula(x)), op == Op::Tan ? kInfinity : 1) << x;
    }
  }
}

TEST_P(Functions, ClzCountsEveryWidth) {
  if (!GetParam().target.has_integers()) return;  // there it is one of the emulated bit operators
  Formula clz(ir::kInt, [](Value x, Value) { return apply(Op::Clz, x); });
  clz.expand(GetParam());
  for (int bits = 0; bits <= 32; ++bits) {
    EXPECT_EQ(clz(std::ldexp(1, bits) - 1), 32 - bits);
    EXPECT_EQ(clz(std::floor(std::ldexp(1, bits - 1))), 32 - bits);
  }
}

INSTANTIATE_TEST_SUITE_P(Math, Functions, testing::ValuesIn(machines()), testing::PrintToStringParamName());

}  // namespace
}  // namespace lockstep::math
