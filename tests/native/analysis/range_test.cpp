#include "analysis/range.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "ir/evaluate.h"

namespace lockstep::analysis {
namespace {

using ir::Kind;
using ir::Op;

constexpr std::array kLandmarks = {0.0, 1.0,   2.0,     0.5,    3.0,    31.0,   33.0, 255.0,
                                   0.1, 1e-20, 65536.0, 0x1p24, 0x1p31, 0x1p32, 1e30, kInfinity};

struct Sample {
  double value;
  Range range;
};

// A value, and a range that holds it and two others.
Sample sample(std::mt19937& random, Kind kind) {
  const auto draw = [&] {
    const double near = kLandmarks[random() % kLandmarks.size()] * (random() % 3 == 0 ? -1 : 1) +
                        (random() % 4 == 0 ? -1 : 0);
    const bool is_rounded = kind == Kind::Number && (near != std::floor(near) || std::abs(near) > kUintMax);
    return ir::narrow(is_rounded ? Kind::Float : kind, random() % 40 == 0 ? NAN : near);
  };
  const double value = draw();
  Range range = Range::of(value);
  for (auto others = random() % 3; others > 0; --others) range = join(range, Range::of(draw()));
  return {value, range};
}

bool holds(const Range& range, double value) {
  if (std::isnan(value)) return range.nan;
  // A whole number past float32's largest overflows, though its range stays finite.
  if (range.whole && std::abs(value) > 1e38) return range.magnitude() > 1e38;
  return range.includes(value) && (!range.whole || value == std::floor(value));
}

void expect_sound(Kind kind, std::initializer_list<Op> ops) {
  std::mt19937 random(1);
  for (const Op op : ops) {
    for (int i = 0; i < 4000; ++i) {
      const Sample a = sample(random, kind);
      const Sample b = sample(random, kind);
      if ((op == Op::QuotU || op == Op::RemU) && b.value == 0) continue;
      double value = ir::narrow(kind, ir::evaluate(op, kind, a.value, b.value, 0));
      if (value != std::floor(value) || std::abs(value) > kUintMax) value = ir::narrow(Kind::Float, value);
      const Range range = range_of(op, kind, a.range, b.range);
      ASSERT_TRUE(holds(range, value)) << name_of(op) << "(" << a.value << ", " << b.value << ") = " << value
                                       << ", not in [" << range.lo << ", " << range.hi << "]";
    }
  }
}

TEST(Range, HoldsEveryResultOnNumbers) {
  expect_sound(Kind::Number,
               {Op::Add,  Op::Sub,       Op::Mul,   Op::Div,    Op::Neg,   Op::Abs,   Op::Min,  Op::Max,
                Op::Rem,  Op::FloorDiv,  Op::Floor, Op::Ceil,   Op::Trunc, Op::Round, Op::Sqrt, Op::Fround,
                Op::Imul, Op::BitAnd,    Op::BitOr, Op::BitXor, Op::Shl,   Op::Shr,   Op::ShrU, Op::Clz,
                Op::Less, Op::LessEqual, Op::Equal, Op::IsNan,  Op::Sin,   Op::Exp,   Op::Tanh});
}

TEST(Range, HoldsEveryResultOnInts) {
  expect_sound(Kind::Int,
               {Op::Add, Op::Sub, Op::Mul, Op::Neg, Op::Abs, Op::Min, Op::Max, Op::BitAnd, Op::BitOr,
                Op::BitXor, Op::Shl, Op::Shr, Op::ShrU, Op::QuotU, Op::RemU, Op::MinU, Op::LessU, Op::Less});
}

TEST(Range, HoldsEveryResultOnFloats) {
  expect_sound(Kind::Float,
               {Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Nearest, Op::Sqrt, Op::Rem, Op::FloorDiv});
}

TEST(Range, IsTightForIndexArithmetic) {
  const Range x = Range::wholes(0, 4095);
  EXPECT_EQ(range_of(Op::FloorDiv, Kind::Number, x, Range::of(64)), Range::wholes(0, 63));
  EXPECT_EQ(range_of(Op::Rem, Kind::Number, x, Range::of(64)), Range::wholes(0, 63));
  EXPECT_EQ(range_of(Op::BitAnd, Kind::Number, Range{}, Range::of(255)), Range::wholes(0, 255));
}

}  // namespace
}  // namespace lockstep::analysis
