#include "lower/builtins.h"

#include <limits>

#include "lower/array_methods.h"
#include "lower/calls.h"
#include "lower/cells.h"
#include "lower/elements.h"
#include "lower/inputs.h"
#include "lower/math_calls.h"
#include "lower/members.h"
#include "lower/outputs.h"
#include "lower/transpiled.h"
#include "lower/values.h"
#include "syntax/token.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;
using Limits = std::numeric_limits<double>;
using syntax::is_one_of;

constexpr double kMaxSafeInteger = 9007199254740991;
constexpr std::string_view kNumberTests = "isNaN isFinite isInteger isSafeInteger";

struct NamedNumber {
  std::string_view owner;
  std::string_view name;
  double value;
};

constexpr std::array<NamedNumber, 18> kNamedNumbers = {{
    {"", "Infinity", Limits::infinity()},
    {"", "NaN", Limits::quiet_NaN()},
    {"Math", "E", 2.718281828459045},
    {"Math", "LN10", 2.302585092994046},
    {"Math", "LN2", 0.6931471805599453},
    {"Math", "LOG10E", 0.4342944819032518},
    {"Math", "LOG2E", 1.4426950408889634},
    {"Math", "PI", 3.141592653589793},
    {"Math", "SQRT1_2", 0.7071067811865476},
    {"Math", "SQRT2", 1.4142135623730951},
    {"Number", "EPSILON", Limits::epsilon()},
    {"Number", "MAX_SAFE_INTEGER", kMaxSafeInteger},
    {"Number", "MIN_SAFE_INTEGER", -kMaxSafeInteger},
    {"Number", "MAX_VALUE", Limits::max()},
    {"Number", "MIN_VALUE", Limits::denorm_min()},
    {"Number", "NaN", Limits::quiet_NaN()},
    {"Number", "POSITIVE_INFINITY", Limits::infinity()},
    {"Number", "NEGATIVE_INFINITY", -Limits::infinity()},
}};

std::optional<Value> find_number(Context& cx, std::string_view owner, std::string_view name) {
  for (const NamedNumber& entry : kNamedNumbers) {
    if (entry.owner == owner && entry.name == name) return as_number(cx.b.number(entry.value));
  }
  return std::nullopt;
}

bool has_builtin_property(std::string_view owner, std::string_view name) {
  if (owner == "this") return is_one_of(name, "thread output constants color");
  if (owner == "Math") return is_math_function(name);
  if (owner == "Number") return is_one_of(name, kNumberTests);
  return element_of_constructor(owner) && is_one_of(name, owner == "Array" ? "from of isArray" : "from of");
}

Value find_constant(Context& cx, std::string_view name) {
  const std::vector<ir::Input>& inputs = cx.signature.inputs;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!name.empty() && inputs[i].constant_name == name) return input_value(cx, static_cast<int>(i));
  }
  return cx.missing(format("Constant is not defined: '{}'", {name}), "add it to the kernel's constants");
}

Id test_number(Context& cx, std::string_view test, Id value) {
  ir::Builder& b = cx.b;
  if (test == "isNaN") return b.op(Op::IsNan, value);
  const Id size = b.op(Op::Abs, value);
  const Id fits =
      b.op(Op::Less, size, b.number(test == "isSafeInteger" ? kMaxSafeInteger + 1 : Limits::infinity()));
  return test == "isFinite" ? fits : b.op(Op::And, fits, b.op(Op::Equal, b.op(Op::Floor, value), value));
}

Value call_global(Context& cx, std::string_view name, const Values& arguments) {
  if (const auto element = element_of_constructor(name)) return construct_array(cx, *element, arguments);
  if (const auto value = call_transpiler_helper(cx, name, arguments)) return *value;
  const Value first = argument_at(cx, arguments, 0);
  if (name == "Boolean") return as_boolean(to_boolean(cx, first));
  if (name == "Number") return as_number(arguments.empty() ? cx.b.number(0) : to_number(cx, first));
  if (name == "Object" && first.kinds == kObject) return first;  // webpack's way to call an import
  if (is_one_of(name, kNumberTests)) return as_boolean(test_number(cx, name, to_number(cx, first)));
  cx.fail(format("{} cannot be called like this in a kernel", {cx.quote(cx.subject)}));
}

/// See `ir::Role`.
Value call_our_own(Context& cx, std::string_view name, const Values& arguments) {
  const Id first = to_number(cx, arguments[0]);
  if (name == "refuse") {
    cx.b.fault({ir::FaultSite::Cause::Refused}, cx.b.boolean(true), first);
  } else {
    cx.b.emit(Op::Put, ir::kVoid, {first, to_number(cx, arguments[1])});
  }
  return cx.undefined();
}

/// `function.call(self, ...)` and `function.apply(self, list)`.
Value call_indirectly(Context& cx, std::string_view how, const Value& function, const Values& arguments) {
  Values passed(arguments.begin() + (arguments.empty() ? 0 : 1), arguments.end());
  if (how == "apply" && !passed.empty()) passed = elements_of(cx, passed[0]);
  return call(cx, function, argument_at(cx, arguments, 0), passed);
}

}  // namespace

std::optional<Value> find_builtin(Context& cx, std::string_view name) {
  if (name == "true" || name == "false") return as_boolean(cx.b.boolean(name == "true"));
  if (name == "undefined") return cx.undefined();
  if (name == "null") return cx.null();
  if (is_one_of(name, "this Math Number Boolean Object isNaN isFinite") || element_of_constructor(name)) {
    return cx.make_named(Kind::Builtin, name);
  }
  return find_number(cx, "", name);
}

Value builtin_property(Context& cx, const Object& owner, std::string_view name) {
  if (owner.owner == "this") {
    if (owner.name == "constants") return find_constant(cx, name);
    if (owner.name != "color" && is_one_of(name, "x y z")) {
      const int axis = name[0] - 'x';
      return as_number(owner.name == "thread" ? thread_coordinate(cx, axis)
                                              : cx.b.grid_size(ir::kNumber, axis));
    }
  } else if (owner.kind == Kind::Builtin && owner.owner.empty()) {
    if (const auto number = find_number(cx, owner.name, name)) return *number;
    if (owner.name == "this" && cx.signature.role != ir::Role::Kernel && is_one_of(name, "put refuse"))
      return cx.make_named(Kind::Builtin, name, "ours");
    if (owner.name == "this" && name == "cells") return input_value(cx, kOwnCells);
    if (has_builtin_property(owner.name, name)) return cx.make_named(Kind::Builtin, name, owner.name);
  }
  if (is_one_of(name, "call apply")) return cx.make_named(Kind::Builtin, name, "Function.prototype");
  cx.fail(format("{} has no '{}' in a kernel", {cx.quote(cx.subject), name}),
          owner.name == "this"
              ? "it has thread, output, constants, cells and color; pass anything else as a constant"
              : "");
}

Value call_builtin(Context& cx, const Object& callee, const Value& self, const Values& arguments) {
  const std::string_view owner = callee.owner;
  if (owner == "Math") return as_number(call_math(cx, callee.name, arguments));
  if (owner == "ours") return call_our_own(cx, callee.name, arguments);
  if (owner == "Array.prototype") return call_array_method(cx, callee.name, self, arguments);
  if (owner == "Function.prototype") return call_indirectly(cx, callee.name, self, arguments);
  if (const auto element = element_of_constructor(owner))
    return call_array_static(cx, *element, callee.name, arguments);
  if (owner == "Number") {
    const Value value = argument_at(cx, arguments, 0);
    const Value number = may_be(value, Kind::Input) ? as_number(to_number(cx, value)) : value;
    const Id passes = test_number(cx, callee.name, scalar_part(cx, number));
    return as_boolean(cx.b.op(Op::And, is_kind(cx, number, kNumber), passes));
  }
  if (callee.name != "color") return call_global(cx, callee.name, arguments);
  write_colour(cx, arguments);
  return cx.undefined();
}

Id thread_coordinate(Context& cx, int axis) {
  return axis < cx.signature.grid.rank ? cx.b.emit(Op::Thread, ir::kNumber, {}, axis) : cx.b.number(0);
}

Value argument_at(Context& cx, const Values& arguments, size_t index) {
  return index < arguments.size() ? arguments[index] : cx.undefined();
}

}  // namespace lockstep::lower
