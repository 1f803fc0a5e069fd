#include "lower/math_calls.h"

#include <limits>

#include "lower/builtins.h"
#include "lower/values.h"
#include "syntax/token.h"

namespace lockstep::lower {
namespace {

// Each of these has an operation of the same name.
constexpr std::string_view kUnary =
    "abs acos acosh asin asinh atan atanh cbrt ceil cos cosh exp expm1 floor fround log log10 log1p log2 "
    "round sin sinh sqrt tan tanh trunc";
constexpr std::string_view kBinary = "atan2 imul pow";
constexpr std::string_view kVariadic = "hypot max min";

Op op_named(std::string_view name) {
  int op = 0;
  while (ir::name_of(static_cast<Op>(op)) != name) ++op;
  return static_cast<Op>(op);
}

Id fold(Context& cx, Op op, const Values& arguments) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (arguments.empty()) return cx.b.number(op == Op::Hypot ? 0 : (op == Op::Min ? kInfinity : -kInfinity));
  Id result = to_number(cx, arguments[0]);
  if (op == Op::Hypot && arguments.size() == 1) return cx.b.op(Op::Abs, result);
  for (size_t i = 1; i < arguments.size(); ++i) result = cx.b.op(op, result, to_number(cx, arguments[i]));
  return result;
}

/// Zero and NaN are their own sign. Clamping says so too, and keeps the range from -1 to 1.
Id sign(ir::Builder& b, Id value) {
  const Id zero = b.number(0);
  const Id one = b.number(1);
  const Id minus_one = b.number(-1);
  const Id own = b.fn.signature.is_double ? value : b.op(Op::Max, b.op(Op::Min, value, zero), zero);
  const Id unless_positive = b.select(b.op(Op::Less, value, zero), minus_one, own);
  return b.select(b.op(Op::Less, zero, value), one, unless_positive);
}

Id random(Context& cx) {
  const Id drawn = read(cx, *cx.random_draws).id;
  assign(cx, *cx.random_draws, as_number(cx.b.op(Op::Add, drawn, cx.b.number(1))));
  return cx.b.emit(Op::Random, ir::kNumber, {drawn});
}

}  // namespace

bool is_math_function(std::string_view name) {
  using syntax::is_one_of;
  return is_one_of(name, kUnary) || is_one_of(name, kBinary) || is_one_of(name, kVariadic) ||
         is_one_of(name, "clz32 random sign");
}

Id call_math(Context& cx, std::string_view name, const Values& arguments) {
  if (name == "random") return random(cx);
  if (syntax::is_one_of(name, kVariadic)) return fold(cx, op_named(name), arguments);
  const Id first = to_number(cx, argument_at(cx, arguments, 0));
  if (name == "atan" && arguments.size() > 1)
    cx.warn("Math.atan takes one number, and ignores the second", "for the angle of a point, use Math.atan2");
  if (name == "sign") return sign(cx.b, first);
  if (name == "clz32") return cx.b.op(Op::Clz, first);
  if (!syntax::is_one_of(name, kBinary)) return cx.b.op(op_named(name), first);
  return cx.b.op(op_named(name), first, to_number(cx, argument_at(cx, arguments, 1)));
}

}  // namespace lockstep::lower
