#include <gtest/gtest.h>

#include "ir/print.h"
#include "ir/rewriter.h"
#include "math/formula.h"
#include "math/samples.h"

namespace lockstep::math {
namespace {

using ir::Op;
using ir::Value;

constexpr std::array kOperators = {Op::BitAnd, Op::BitOr, Op::BitXor, Op::Shl,
                                   Op::Shr,    Op::ShrU,  Op::Imul,   Op::Clz};

/// Rounds every Number to float32, as WebGL1 will.
class Rounder : public ir::Rewriter {
 public:
  using Rewriter::Rewriter;

 private:
  ir::Id rewrite(ir::Id id) override {
    EXPECT_FALSE(is_bit_operator(old[id].op));
    const ir::Id copied = copy(id);
    return old[id].type == ir::kNumber ? b.op(Op::Fround, copied) : copied;
  }
};

Formula in_floats(const Formula::Body& body, const ir::Input& inputs = {}) {
  Formula formula(ir::kNumber, body, inputs, inputs);
  formula.emulate_bits();
  formula.function() = Rounder(formula.function()).run();
  return formula;
}

Value random_expression(std::mt19937& engine, Value x, Value y, int depth) {
  constexpr std::array<double, 12> kConstants = {0,  1,   -1,   3,          8,          16,
                                                 31, 255, -256, 0x55555555, 0x7fffffff, 0x9e3779b9};
  if (depth == 0) {
    const auto leaf = engine() % 3;
    return leaf == 0   ? x
           : leaf == 1 ? y
                       : ir::Value{ir::building().number(kConstants[engine() % kConstants.size()])};
  }
  const Op op = kOperators[engine() % kOperators.size()];
  const Value left = random_expression(engine, x, y, depth - 1);
  return op == Op::Clz ? apply(op, left)
                       : apply(op, left, random_expression(engine, x, y, static_cast<int>(engine() % depth)));
}

TEST(BitOperators, AreExactOrFaultOnlyBeyond24Bits) {
  Samples samples;
  for (int seed = 0; seed < kSamples / 3; ++seed) {
    const auto body = [&](Value x, Value y) {
      std::mt19937 engine(seed);
      return random_expression(engine, x, y, 1 + seed % 3);
    };
    const std::array inputs = {ir::Input{}, wholes(0, 255), wholes(-100000, 100000), wholes(0, 0x1p24)};
    const ir::Input& input = inputs[seed % inputs.size()];
    const auto sample = [&] {
      const double size = input.max > 0x1p24 ? samples.magnitude(0.1, 0x1p24) : samples.whole(input.max);
      return input.min < 0 ? size * samples.sign() : size;
    };
    Formula reference(ir::kNumber, body);
    const ir::Function& fn = reference.function();
    if (fn[fn.body.yields[0]].op == Op::Const) continue;
    Formula emulated = in_floats(body, input);
    for (int i = 0; i < 12; ++i) {
      const double x = i == 0 ? std::min(input.max, 0x1p24) : sample();
      const double y = i == 0 ? std::max(input.min, -0x1p24) : sample();
      const double want = reference(x, y);
      const ir::Outcome got = emulated.cell(x, y);
      ASSERT_TRUE(got.fault ? std::abs(want) > 0x1p24 : got.values[0] == want)
          << print(reference.function()) << "of " << x << " and " << y << " gave " << got.values[0] << " for "
          << want;
    }
  }
}

TEST(BitOperators, KeepAll32BitsBetweenThem) {
  const auto hash = [](Value x, Value y) {
    return apply(Op::ShrU, apply(Op::Imul, x ^ (y << 20), 0x85ebca6b), 16);
  };
  const ir::Outcome cell = in_floats(hash).cell(123456, -7890);
  EXPECT_FALSE(cell.fault);
  EXPECT_EQ(cell.values[0], Formula(ir::kNumber, hash)(123456, -7890));
}

TEST(BitOperators, FaultOnAnOperandThatMayHaveBeenRounded) {
  Formula parity = in_floats([](Value x, Value y) { return (x + y) & 1; });
  EXPECT_FALSE(parity.cell(0x1p24 - 2, 1).fault);
  EXPECT_TRUE(parity.cell(0x1p24, 1).fault);
  EXPECT_EQ(parity.cell(3e7, 0).fault.value_or(ir::Outcome::Fault{}).detail, 3e7);
  EXPECT_EQ(parity.function().faults[0].subject, "&");
}

TEST(BitOperators, TakeNanAndInfinityAsZero) {
  Formula whole = in_floats([](Value x, Value) { return x | 0; });
  for (const double x : {NAN, INFINITY, -INFINITY}) {
    EXPECT_EQ(whole(x), 0);
    EXPECT_FALSE(whole.cell(x).fault);
  }
}

TEST(BitOperators, CommonFormsCostOneOperationOrNone) {
  const auto listing = [](const Formula::Body& body) {
    return print(Formula(ir::kNumber, body, wholes(0, 4095), wholes(0, 255)).emulate_bits().function());
  };
  EXPECT_EQ(listing([](Value x, Value) { return (x ^ -1) ^ -1; }), "return input0\n");
  EXPECT_EQ(listing([](Value x, Value) { return x >> 3; }), "%0: num = floor_div input0, 8\nreturn %0\n");
  EXPECT_EQ(listing([](Value x, Value) { return x & 15; }), "%0: num = rem input0, 16\nreturn %0\n");
  EXPECT_EQ(listing([](Value x, Value) { return x << 8; }), "%0: num = mul input0, 256\nreturn %0\n");
}

TEST(BitOperators, FieldsThatDoNotOverlapAreAdded) {
  const auto pack = [](Value x, Value y) { return (x << 8) | y; };
  EXPECT_EQ(Formula(ir::kNumber, pack, wholes(0, 255), wholes(0, 255)).emulate_bits().operations(), 2);
}

}  // namespace
}  // namespace lockstep::math
