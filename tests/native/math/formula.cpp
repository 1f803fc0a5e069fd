#include "math/formula.h"

#include <gtest/gtest.h>

#include "ir/rewriter.h"
#include "ir/validate.h"
#include "passes/emulate_bit_operators.h"
#include "passes/expand_math.h"
#include "passes/simplify.h"

namespace lockstep::math {
namespace {

using ir::Language;
using ir::Op;

/// Moves every result that a driver may approximate by one or two ulp, and checks that nothing is left that
/// the target lacks.
class Driver : public ir::Rewriter {
 public:
  Driver(const ir::Function& fn, const Machine& machine) : Rewriter(fn), machine_(machine) {}

 private:
  ir::Id rewrite(ir::Id id) override {
    const Op op = old[id].op;
    EXPECT_FALSE(is_library_math(op) || op == Op::Clz);
    EXPECT_FALSE(!machine_.target.dialect().has_driver_math &&
                 (op == Op::DriverExp2 || op == Op::DriverLog2));
    EXPECT_FALSE(!machine_.target.has_integers() && old[id].type == ir::kInt && op != Op::Thread);
    const ir::Value copied{copy(id)};
    const bool is_rough = op == Op::Div || op == Op::Sqrt || op == Op::DriverExp2 || op == Op::DriverLog2;
    return is_rough ? (copied * (1 + machine_.error * 0x1p-23)).id : copied.id;
  }

  const Machine& machine_;
};

}  // namespace

std::vector<Machine> machines() {
  return {{"Wasm", {.language = Language::Wasm}},
          {"Glsl300Exact", {.language = Language::Glsl300, .rounds_like_cpu = true}},
          {"Glsl300High", {.language = Language::Glsl300}, 1},
          {"Glsl300Low", {.language = Language::Glsl300}, -1},
          {"Glsl100High", {.language = Language::Glsl100}, 1},
          {"Glsl100Low", {.language = Language::Glsl100}, -1}};
}

ir::Input wholes(double min, double max) {
  ir::Input input;
  input.numbers = ir::Input::Numbers::Whole;
  input.min = min;
  input.max = max;
  return input;
}

Formula::Formula(ir::Type type, const Body& body, const ir::Input& first, const ir::Input& second) {
  fn_.signature.inputs = {first, second};
  ir::Builder b(fn_);
  const ir::Value x{b.param(type, {ir::Param::Source::Scalar, 0})};
  const ir::Value y{b.param(type, {ir::Param::Source::Scalar, 1})};
  b.finish({body(x, y).id});
}

Formula& Formula::expand(const Machine& machine) {
  passes::expand_math(fn_, machine.target);
  EXPECT_EQ(validate(fn_), "");
  passes::simplify(fn_);
  fn_ = Driver(fn_, machine).run();
  return *this;
}

Formula& Formula::emulate_bits() {
  passes::emulate_bit_operators(fn_);
  EXPECT_EQ(validate(fn_), "");
  passes::simplify(fn_);
  return *this;
}

ir::Outcome Formula::cell(double x, double y) {
  if (!interpreter_)
    interpreter_ =
        std::make_unique<ir::Interpreter>(fn_, ir::Environment{.inputs = {{{0}}, {{0}}}, .max_turns = 70});
  interpreter_->environment().inputs[0].elements[0] = x;
  interpreter_->environment().inputs[1].elements[0] = y;
  return interpreter_->run(0);
}

int Formula::operations() const {
  int count = 0;
  walk(fn_, fn_.body, [&](ir::Id) { ++count; });
  return count;
}

Formula formula_of(Op op, int operands) {
  return {ir::kFloat,
          [&](ir::Value x, ir::Value y) { return operands == 1 ? apply(op, x) : apply(op, x, y); }};
}

}  // namespace lockstep::math
