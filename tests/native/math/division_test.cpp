#include <gtest/gtest.h>

#include "math/formula.h"
#include "math/samples.h"

namespace lockstep::math {
namespace {

using ir::Op;
using ir::Value;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

class Division : public testing::TestWithParam<Machine> {
 protected:
  /// Multiples of a divisor and their neighbours, which is where a rounded quotient misleads.
  void expect_exact(const ir::Input& dividends, const ir::Input& divisors, double largest) {
    const auto formula = [&](Op op) {
      return Formula(
          ir::kFloat, [&](Value a, Value b) { return apply(op, a, b); }, dividends, divisors);
    };
    Formula quotient = formula(Op::Quotient);
    Formula floor_div = formula(Op::FloorDiv);
    Formula rem = formula(Op::Rem);
    for (Formula* each : {&quotient, &floor_div, &rem}) each->expand(GetParam());

    for (int i = 0; i < kSamples; ++i) {
      const double b = samples.whole(largest) * (divisors.min < 0 ? samples.sign() : 1);
      const double most = std::floor(largest / std::abs(b));
      const double n =
          (i % 2 == 0 ? samples.whole(most) : std::round(samples.between(0, most))) * samples.sign();
      ASSERT_EQ(quotient(n * b, b), n) << n * b << " / " << b;
      for (const double a : {n * b - 1, n * b, n * b + 1}) {
        if (std::abs(a) > largest) continue;
        ASSERT_EQ(floor_div(a, b), std::floor(a / b)) << a << " / " << b;
        ASSERT_EQ(rem(a, b), std::fmod(a, b)) << a << " % " << b;
      }
    }
  }

  Samples samples;
};

TEST_P(Division, IsExactForWholeNumbersOfUnknownRange) { expect_exact({}, {}, 0x1p24); }

TEST_P(Division, IsExactForWholeNumbersKnownToBeSmall) {
  expect_exact(wholes(-0x1p20, 0x1p20), wholes(1, 0x1p20), 0x1p20);
}

TEST_P(Division, FloorSeesAProductThatRoundsToTheDividend) {
  EXPECT_EQ(formula_of(Op::FloorDiv, 2).expand(GetParam())(0x1p24, 97), 172960);  // 97 * 172961 is 2^24 + 1
}

TEST_P(Division, FloorOfFractionsIsJavaScriptsInOrdinaryCases) {
  Formula floor_div = formula_of(Op::FloorDiv, 2);
  floor_div.expand(GetParam());
  for (const auto& [a, b] : std::vector<std::pair<double, double>>{{1, 0.1},
                                                                   {5, 0.2},
                                                                   {-1, 0.1},
                                                                   {7.5, 2.5},
                                                                   {-7.5, 2},
                                                                   {0.25, -3},
                                                                   {1, 0},
                                                                   {3, kInfinity},
                                                                   {-kInfinity, 2}}) {
    EXPECT_EQ(floor_div(a, b), std::floor(a / b)) << a << " / " << b;
  }
}

TEST_P(Division, RemainderIsExactForAnyFloats) {
  Formula rem = formula_of(Op::Rem, 2);
  rem.expand(GetParam());
  for (int i = 0; i < kSamples; ++i) {
    const double b = samples.sign() * samples.magnitude(1e-25, i % 2 == 0 ? 1e3 : 3e38);
    const double multiple = static_cast<float>(std::min(std::abs(b) * samples.whole(1e6), 3e38));
    for (const double a : {multiple, samples.sign() * samples.magnitude(1e-25, 3.4e38)}) {
      ASSERT_EQ(rem(a, b), std::fmod(a, b)) << a << " % " << b;
    }
  }
}

TEST_P(Division, RemainderHasJavaScriptsSpecialValues) {
  Formula rem = formula_of(Op::Rem, 2);
  rem.expand(GetParam());
  EXPECT_EQ(rem(-5.5, kInfinity), -5.5);
  EXPECT_EQ(rem(5, -kInfinity), 5);
  for (const auto& [a, b] :
       std::vector<std::pair<double, double>>{{5, 0}, {0.5, 0}, {kInfinity, 3}, {NAN, 3}, {3, NAN}}) {
    EXPECT_TRUE(std::isnan(rem(a, b))) << a << " % " << b;
  }
}

TEST_P(Division, ByAPowerOfTwoIsShortAndExact) {
  for (const double b : {1.0, 0.25, -8.0}) {
    Formula rem(ir::kFloat, [&](Value a, Value) { return apply(Op::Rem, a, b); });
    EXPECT_LE(rem.expand(GetParam()).operations(), 6);
    for (const double a : {0.0, 0.375, -9.875, 0x1p127, 16777215.0}) EXPECT_EQ(rem(a), std::fmod(a, b));
  }
  Formula half(ir::kFloat, [](Value a, Value) { return apply(Op::Quotient, a, 2); });
  EXPECT_EQ(half.expand(GetParam()).operations(), 1);
}

TEST_P(Division, RemainderOfIndicesHasNoBranch) {
  Formula rem(
      ir::kFloat, [](Value a, Value b) { return apply(Op::Rem, a, b); }, wholes(0, 1e6), wholes(1, 1000));
  EXPECT_LE(rem.expand(GetParam()).operations(), 6);
}

INSTANTIATE_TEST_SUITE_P(Math, Division, testing::ValuesIn(machines()), testing::PrintToStringParamName());

}  // namespace
}  // namespace lockstep::math
