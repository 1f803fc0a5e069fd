#include "ir/value.h"

namespace lockstep::ir {
namespace {

bool is_value(const Operand& operand) { return operand.value.builder != nullptr; }

Id resolve(Builder& b, const Operand& operand, Kind kind) {
  return is_value(operand) ? operand.value.id : b.constant({kind}, operand.number);
}

}  // namespace

Value apply(Op op, Value a) { return a.with(a.builder->op(op, a.id)); }

Value apply(Op op, Operand a, Operand b) {
  const Value model = is_value(a) ? a.value : b.value;
  const Id left = resolve(*model.builder, a, model.type().kind);
  const Id right = resolve(*model.builder, b, model.type().kind);
  return model.with(model.builder->op(op, left, right));
}

Value select(Value condition, Operand then, Operand otherwise, Kind kind) {
  if (is_value(then)) kind = then.value.type().kind;
  if (is_value(otherwise)) kind = otherwise.value.type().kind;
  const Id first = resolve(*condition.builder, then, kind);
  const Id second = resolve(*condition.builder, otherwise, kind);
  return condition.with(condition.builder->select(condition.id, first, second));
}

}  // namespace lockstep::ir
