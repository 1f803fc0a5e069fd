#include "lower/operators.h"

#include <algorithm>

#include "lower/expressions.h"
#include "lower/scopes.h"
#include "lower/transpiled.h"
#include "lower/values.h"
#include "syntax/token.h"

namespace lockstep::lower {
namespace {

struct NumericOperator {
  std::string_view text;
  Op op;
  bool swaps = false;
};

constexpr std::array<NumericOperator, 16> kNumericOperators = {{
    {"+", Op::Add},
    {"-", Op::Sub},
    {"*", Op::Mul},
    {"/", Op::Div},
    {"%", Op::Rem},
    {"**", Op::Pow},
    {"&", Op::BitAnd},
    {"|", Op::BitOr},
    {"^", Op::BitXor},
    {"<<", Op::Shl},
    {">>", Op::Shr},
    {">>>", Op::ShrU},
    {"<", Op::Less},
    {"<=", Op::LessEqual},
    {">", Op::Less, true},
    {">=", Op::LessEqual, true},
}};

/// Minifiers shorten `typeof x === 'undefined'` to `typeof x > 'u'`.
Value compare_texts(Context& cx, Op op, const Value& a, const Value& b) {
  return inspect(cx, a, [&](Object& first, Id) {
    return inspect(cx, b, [&](Object& second, Id) {
      if (first.kind != second.kind) refuse_string(cx);
      return as_boolean(cx.b.boolean(op == Op::Less ? first.name < second.name : first.name <= second.name));
    });
  });
}

/// `left text right`, where `node` has the two operands as its children.
Value apply(Context& cx, std::string_view text, const Value& left, const Value& right, const Node& node) {
  const auto entry = std::find_if(kNumericOperators.begin(), kNumericOperators.end(),
                                  [&](const NumericOperator& candidate) { return candidate.text == text; });
  if (entry == kNumericOperators.end()) {
    const Id equal = equals(cx, left, right, text.size() == 3);
    return as_boolean(text[0] == '!' ? cx.b.op(Op::Not, equal) : equal);
  }
  const bool compares = entry->op == Op::Less || entry->op == Op::LessEqual;
  if (compares && may_be(left, Object::Kind::Text) && may_be(right, Object::Kind::Text)) {
    return compare_texts(cx, entry->op, entry->swaps ? right : left, entry->swaps ? left : right);
  }
  const Id a = number_at(cx, left, node[0]);
  const Id b = number_at(cx, right, node[1]);
  return {compares ? kBoolean : kNumber, entry->swaps ? cx.b.op(entry->op, b, a) : cx.b.op(entry->op, a, b)};
}

/// `left text right()`, for `&&`, `||` and `??`.
Value short_circuit(Context& cx, std::string_view text, Value left, Callback<Value()> right) {
  Id goes_on = text == "??" ? is_kind(cx, left, kNullish) : to_boolean(cx, left);
  if (text == "||") goes_on = cx.b.op(Op::Not, goes_on);
  if (left.kinds == kBoolean && text != "??") left.id = cx.b.boolean(text == "||");
  return choose(cx, goes_on, right, [&] { return left; });
}

/// `a + b + c + ...` is as deep as it is long, so its operators are listed, the innermost first.
std::vector<const Node*> left_spine(const Node& node) {
  std::vector<const Node*> spine;
  for (const Node* link = &node; link->kind == node.kind; link = link->children[0]) spine.push_back(link);
  std::reverse(spine.begin(), spine.end());
  return spine;
}

}  // namespace

Value evaluate_unary(Context& cx, const Node& node) {
  const Node& operand = node[0];
  if (node.text == "!") return as_boolean(cx.b.op(Op::Not, evaluate_condition(cx, operand)));
  if (node.text == "typeof") return type_of(cx, evaluate(cx, operand));
  if (node.text == "void") {
    discard(cx, operand);
    return cx.undefined();
  }
  const Id value = evaluate_number(cx, operand);
  if (node.text == "~") return as_number(cx.b.op(Op::BitXor, value, cx.b.number(-1)));
  return as_number(node.text == "-" ? cx.b.op(Op::Neg, value) : value);
}

Value evaluate_update(Context& cx, const Node& node) {
  if (is_coverage_counter(cx, node[0])) return cx.undefined();
  const Reference target = resolve(cx, node[0]);
  const Id before = number_at(cx, get(cx, target), node[0]);
  const Id after = cx.b.op(node.text == "++" ? Op::Add : Op::Sub, before, cx.b.number(1));
  set(cx, target, as_number(after));
  return as_number(node.kind == NodeKind::Prefix ? after : before);
}

Value evaluate_binary(Context& cx, const Node& node) {
  const std::vector<const Node*> spine = left_spine(node);
  Value value = evaluate(cx, (*spine[0])[0]);
  for (const Node* link : spine) {
    const Visit visit(cx, *link);
    value = apply(cx, link->text, value, evaluate(cx, (*link)[1]), *link);
  }
  return value;
}

Value evaluate_logical(Context& cx, const Node& node, Use use) {
  const std::vector<const Node*> spine = left_spine(node);
  if (std::any_of(spine.begin(), spine.end(), [](const Node* link) { return link->text == "??"; }))
    use = Use::Value;
  const auto operand = [&](const Node& side) {
    return use == Use::Value ? evaluate(cx, side) : as_boolean(evaluate_condition(cx, side));
  };
  Value value = operand((*spine[0])[0]);
  for (const Node* link : spine) {
    const Visit visit(cx, *link);
    value = short_circuit(cx, link->text, value, [&] { return operand((*link)[1]); });
  }
  return value;
}

Value evaluate_assignment(Context& cx, const Node& node) {
  const std::string_view op = node.text.substr(0, node.text.size() - 1);
  if (op.empty() && (node[0].kind == NodeKind::Array || node[0].kind == NodeKind::Object)) {
    const Value value = evaluate(cx, node[1]);
    cx.subject = node[1].span;
    bind(cx, node[0], value, Binding::Assign);
    return value;
  }
  const Reference target = resolve(cx, node[0]);
  const auto store = [&](const Value& value) {
    set(cx, target, value);
    return value;
  };
  if (op.empty()) return store(evaluate(cx, node[1]));
  const Value before = get(cx, target);
  if (!syntax::is_one_of(op, "&& || ??")) return store(apply(cx, op, before, evaluate(cx, node[1]), node));
  return short_circuit(cx, op, before, [&] { return store(evaluate(cx, node[1])); });
}

}  // namespace lockstep::lower
