#include "math/random.h"

#include <gtest/gtest.h>

#include <array>
#include <numeric>
#include <set>

#include "math/formula.h"
#include "math/samples.h"

namespace lockstep::math {
namespace {

/// The draw count, x, y, z and the two words of the seed.
using Position = std::array<int, 6>;

class Random : public testing::TestWithParam<Machine> {
 protected:
  Random()
      : formula_(GetParam().target.has_integers() ? ir::kInt : ir::kFloat,
                 [](ir::Value drawn, ir::Value) { return apply(ir::Op::Random, drawn); }) {
    formula_.function().signature.grid = {.rank = 3, .size = {1000, 1000, 1000}};
    formula_.expand(GetParam());
  }

  double draw(const Position& at) {
    const ir::Environment environment{.inputs = {{{static_cast<double>(at[0])}}}, .seed = {at[4], at[5]}};
    return ir::Interpreter(formula_.function(), environment).run(at[1], at[2], at[3]).values[0];
  }

 private:
  Formula formula_;
};

// Pairs of neighbours must fill a square evenly, in their leading digits and in their last.
TEST_P(Random, NeighboursAlongEveryInputAreIndependent) {
  constexpr int kSide = 8;
  constexpr double kChiSquareLimit = 120;  // 63 degrees of freedom pass it twice in 100,000 tries
  for (size_t input = 0; input < Position().size(); ++input) {
    std::array<std::array<int, size_t{kSide} * kSide>, 2> counts = {};
    for (int i = 0; i < kSamples; ++i) {
      Position at = {};
      at[input] = 2 * i % 1000;
      at[(input + 1) % at.size()] = 2 * i / 1000;
      const double first = draw(at);
      ++at[input];
      const double second = draw(at);
      ASSERT_TRUE(first >= 0 && first < 1);
      const auto digit = [](double x, double scale) { return static_cast<int>(x * scale) % kSide; };
      ++counts[0][digit(first, kSide) * kSide + digit(second, kSide)];
      ++counts[1][digit(first, 0x1p24) * kSide + digit(second, 0x1p24)];
    }
    for (const auto& square : counts) {
      const double expected = 1.0 * kSamples / (kSide * kSide);
      const auto add = [&](double sum, int count) { return sum + std::pow(count - expected, 2) / expected; };
      EXPECT_LT(std::accumulate(square.begin(), square.end(), 0.0, add), kChiSquareLimit)
          << "input " << input;
    }
  }
}

TEST_P(Random, ACellDoesNotRepeatItself) {
  std::set<double> seen;
  for (int drawn = 0; drawn < 1000; ++drawn) seen.insert(draw({drawn}));
  EXPECT_GE(seen.size(), 999);
}

TEST_P(Random, EveryBitOfTheSeedAndOfTheCountMatters) {
  const double base = draw({});
  for (const size_t input : {0, 4, 5}) {
    for (int bit = 0; bit < 24; ++bit) {
      Position at = {};
      at[input] = 1 << bit;
      EXPECT_NE(draw(at), base);
    }
  }
}

TEST_P(Random, TheHostDrawsWhatAKernelWithIntegersDoes) {
  if (!GetParam().target.has_integers()) return;
  for (int i = 0; i < 1000; ++i) {
    const Position at = {i * i * 2003, i, i * 7 % 1000, 999 - i, i * 16'777, (1 << 24) - 1 - i * 911};
    const auto [drawn, x, y, z, first, second] = at;
    ASSERT_EQ(math::draw({first, second}, (z * 1000 + y) * 1000 + x, drawn), draw(at));
  }
}

INSTANTIATE_TEST_SUITE_P(Math, Random, testing::Values(machines().front(), machines().back()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace lockstep::math
