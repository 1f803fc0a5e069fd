#include "ir/fold.h"

#include <algorithm>
#include <cmath>

#include "ir/alignment.h"
#include "ir/evaluate.h"

namespace lockstep::ir {
namespace {

bool is_same_in_all_lanes(const Inst& inst) {
  return inst.type.lanes == 1 || inst.op == Op::Splat || inst.op == Op::Const;
}

Id fold_constants(Builder& b, const Inst& inst) {
  std::array<double, 3> values = {};
  for (size_t i = 0; i < inst.args.size(); ++i) {
    if (b[inst.args[i]].op != Op::Const) return kNone;
    values[i] = b[inst.args[i]].value;
  }
  return b.constant(inst.type,
                    evaluate(inst.op, b.type_of(inst.args[0]).kind, values[0], values[1], values[2]));
}

// Four consecutive Ints that start on a multiple of 4 differ only in their two low bits, so what
// drops those bits is uniform and what keeps them is still a ramp. Flat indices split this way.
Id fold_aligned_ramp(Builder& b, const Inst& inst) {
  if (inst.args.size() != 2) return kNone;
  const bool is_swapped = commutes(inst.op) && b[inst.args[1]].op == Op::Ramp;
  const Inst& ramp = b[inst.args[is_swapped ? 1 : 0]];
  const Id other = inst.args[is_swapped ? 0 : 1];
  if (ramp.op != Op::Ramp || ramp.imm != 1 || !is_same_in_all_lanes(b[other])) return kNone;
  if (residue(b.fn, ramp.args[0]) != 0) return kNone;

  const Id operand = b.extract(other, 0);
  const int low_bits = residue(b.fn, operand);
  int step = -1;
  if (inst.op == Op::QuotU && low_bits == 0) step = 0;
  if ((inst.op == Op::RemU || inst.op == Op::BitXor || inst.op == Op::BitOr) && low_bits == 0) step = 1;
  if (inst.op == Op::BitAnd && (low_bits == 0 || low_bits == 3)) step = low_bits / 3;
  if ((inst.op == Op::Shr || inst.op == Op::ShrU) && (to_int32(b.constant_of(operand).value_or(0)) & 31) >= 2)
    step = 0;
  return step < 0 ? kNone : b.emit(Op::Ramp, inst.type, {b.op(inst.op, ramp.args[0], operand)}, step);
}

// Work that is the same in every lane is done once, and Int sums and multiples of ramps stay ramps.
Id fold_lanes(Builder& b, const Inst& inst) {
  std::array<int, 3> steps = {};
  bool has_ramp = false;
  for (size_t i = 0; i < inst.args.size(); ++i) {
    const Inst& arg = b[inst.args[i]];
    if (arg.op != Op::Ramp && !is_same_in_all_lanes(arg)) return kNone;
    if (arg.op == Op::Ramp) steps[i] = arg.imm;
    has_ramp |= arg.op == Op::Ramp;
  }
  double step = 0;
  if (has_ramp) {
    const bool scales = (inst.op == Op::Mul || inst.op == Op::Shl) && b.constant_of(inst.args[1]);
    if (!scales && inst.op != Op::Add && inst.op != Op::Sub && inst.op != Op::Neg)
      return fold_aligned_ramp(b, inst);
    step = evaluate(inst.op, Kind::Int, steps[0], scales ? b[inst.args[1]].value : steps[1], 0);
  }
  Ids firsts;
  for (const Id arg : inst.args) firsts.push_back(b.extract(arg, 0));
  return b.emit(Op::Ramp, inst.type, {b.emit(inst.op, {inst.type.kind}, firsts)}, to_int32(step));
}

Id fold_select(Builder& b, const Inst& inst) {
  const Id condition = inst.args[0];
  const Id then = inst.args[1];
  const Id otherwise = inst.args[2];
  if (const auto known = b.constant_of(condition)) return *known != 0 ? then : otherwise;
  if (then == otherwise) return then;
  if (b[condition].op == Op::Not) return b.select(b[condition].args[0], otherwise, then);
  if (b[condition].op == Op::Splat) return b.select(b[condition].args[0], then, otherwise);
  if (b[then].op == Op::Select && b[then].args[0] == condition)
    return b.select(condition, b[then].args[1], otherwise);
  if (b[otherwise].op == Op::Select && b[otherwise].args[0] == condition) {
    return b.select(condition, then, b[otherwise].args[2]);
  }
  if (inst.type.kind != Kind::Bool) return kNone;

  const Id opposite = b.op(Op::Not, condition);
  if (then == condition || b.constant_of(then) == 1) return b.op(Op::Or, condition, otherwise);
  if (b.constant_of(otherwise) == 1) return b.op(Op::Or, opposite, then);
  if (otherwise == condition) return b.op(Op::And, condition, then);
  return b.op(Op::Or, b.op(Op::And, condition, then), b.op(Op::And, opposite, otherwise));
}

Id fold_logic(Builder& b, const Inst& inst) {
  const Id left = inst.args[0];
  if (inst.op == Op::Not) return b[left].op == Op::Not ? b[left].args[0] : kNone;
  const Id right = inst.args[1];
  const double decisive = inst.op == Op::Or ? 1 : 0;
  if (const auto known = b.constant_of(right)) return *known == decisive ? right : left;
  if (b[right].op == Op::Not && b[right].args[0] == left) return b.constant(inst.type, decisive);
  return left == right ? left : kNone;
}

// A boolean that went through a number, as `(c ? 1 : 0) !== 0`, is the boolean again.
Id fold_test_of_choice(Builder& b, const Inst& inst) {
  const Inst& choice = b[inst.args[0]];
  if (choice.op != Op::Select || !b.constant_of(choice.args[1]) || !b.constant_of(choice.args[2]))
    return kNone;
  if (inst.args.size() > 1 && !b.constant_of(inst.args[1])) return kNone;
  const Id other = inst.args.size() > 1 ? inst.args[1] : kNone;
  const Id then = b.op(inst.op, choice.args[1], other);
  return b.select(choice.args[0], then, b.op(inst.op, choice.args[2], other));
}

Id fold_int_sum(Builder& b, const Inst& inst) {
  const Offset left = split_offset(b.fn, inst.args[0]);
  const Offset right = split_offset(b.fn, inst.args[1]);
  const double moved = inst.op == Op::Mul ? std::abs(1.0 * left.constant * right.constant)
                                          : std::abs(1.0 * left.constant) + std::abs(1.0 * right.constant);
  if (moved > kLargestMovedConstant) return kNone;
  const Id constant = b.constant(inst.type, evaluate(inst.op, Kind::Int, left.constant, right.constant, 0));
  if (inst.op == Op::Mul) {
    if (right.base != kNone) return kNone;
    const Inst& scaled = b[left.base];
    if (left.constant != 0) return b.op(Op::Add, b.op(Op::Mul, left.base, inst.args[1]), constant);
    if (scaled.op != Op::Mul || !b.constant_of(scaled.args[1])) return kNone;
    return b.op(Op::Mul, scaled.args[0], b.op(Op::Mul, scaled.args[1], inst.args[1]));
  }
  if (inst.op == Op::Sub && left.base == right.base) return constant;
  if (left.base == kNone) return b.op(Op::Add, b.op(Op::Neg, right.base), constant);
  if (right.base == kNone) return left.constant == 0 ? kNone : b.op(Op::Add, left.base, constant);
  if (left.constant == 0 && right.constant == 0) return kNone;
  return b.op(Op::Add, b.op(inst.op, left.base, right.base), constant);
}

Id fold_arithmetic(Builder& b, const Inst& inst) {
  const Id left = inst.args[0];
  const Id right = inst.args[1];
  const auto known = b.constant_of(right);
  const bool is_int = b.type_of(left).kind == Kind::Int;
  switch (inst.op) {
    case Op::Sub:
      if (known) return b.op(Op::Add, left, b.constant(inst.type, -*known));
      return is_int ? fold_int_sum(b, inst) : kNone;
    case Op::Add:
      // -0 + 0 is 0.
      if (known == 0 && (is_int || !b.fn.signature.is_double || std::signbit(*known))) return left;
      return is_int ? fold_int_sum(b, inst) : kNone;
    case Op::Mul:
      if (known == 1) return left;
      if (!is_int) return kNone;
      return known == 0 ? right : fold_int_sum(b, inst);
    case Op::Div:
    case Op::Quotient:
    case Op::QuotU: return known == 1 ? left : kNone;
    case Op::Min:
    case Op::Max: return left == right ? left : kNone;
    case Op::BitOr:
    case Op::BitXor:
    case Op::Shl:
    case Op::Shr:
    case Op::ShrU: return is_int && known == 0 ? left : kNone;
    case Op::BitAnd:
      if (known == 0) return right;
      return is_int && known == -1 ? left : kNone;
    case Op::Equal:
      if (left != right) return fold_test_of_choice(b, inst);
      if (is_int || b.type_of(left).kind == Kind::Bool) return b.constant(inst.type, 1);
      return b.op(Op::Not, b.op(Op::IsNan, left));
    case Op::Less: return left == right ? b.constant(inst.type, 0) : fold_test_of_choice(b, inst);
    default: return kNone;
  }
}

Id fold_elementwise(Builder& b, Inst& inst) {
  if (const Id folded = fold_constants(b, inst); folded != kNone) return folded;
  if (commutes(inst.op)) {
    const auto rank = [&](Id id) { return std::pair(b[id].op == Op::Const, id); };
    if (rank(inst.args[0]) > rank(inst.args[1])) std::swap(inst.args[0], inst.args[1]);
  }
  if (inst.type.lanes > 1) {
    if (const Id folded = fold_lanes(b, inst); folded != kNone) return folded;
  }
  switch (inst.op) {
    case Op::Select: return fold_select(b, inst);
    case Op::And:
    case Op::Or:
    case Op::Not: return fold_logic(b, inst);
    case Op::IsNan: return fold_test_of_choice(b, inst);
    case Op::Neg: return b[inst.args[0]].op == Op::Neg ? b[inst.args[0]].args[0] : kNone;
    default: return inst.args.size() == 2 ? fold_arithmetic(b, inst) : kNone;
  }
}

Id fold_extract(Builder& b, const Inst& inst) {
  const Inst& vector = b[inst.args[0]];
  switch (vector.op) {
    case Op::Const: return b.constant(inst.type, vector.value);
    case Op::Splat: return vector.args[0];
    case Op::Pack: return vector.args[inst.imm];
    case Op::Ramp:
      return b.op(Op::Add, vector.args[0], b.integer(static_cast<double>(vector.imm) * inst.imm));
    default: return kNone;
  }
}

Id fold_pack(Builder& b, const Inst& inst) {
  const Inst& first = b[inst.args[0]];
  if (std::ranges::count(inst.args, inst.args[0]) == kLanes)
    return b.emit(Op::Splat, inst.type, {inst.args[0]});
  for (int lane = 0; lane < kLanes; ++lane) {
    const Inst& part = b[inst.args[lane]];
    if (part.op != Op::Extract || part.imm != lane || part.args != first.args) return kNone;
  }
  return first.args[0];
}

}  // namespace

Offset split_offset(const Function& fn, Id id) {
  const Inst& inst = fn[id];
  if (inst.op == Op::Const) return {kNone, to_int32(inst.value)};
  if (inst.op == Op::Add && fn[inst.args[1]].op == Op::Const)
    return {inst.args[0], to_int32(fn[inst.args[1]].value)};
  return {id, 0};
}

Id fold(Builder& b, Inst& inst) {
  if (is_elementwise(inst.op)) return fold_elementwise(b, inst);
  switch (inst.op) {
    case Op::Ramp: return inst.imm == 0 ? b.emit(Op::Splat, inst.type, inst.args) : kNone;
    case Op::Splat:
    case Op::Any: return b.constant_of(inst.args[0]) ? b.constant(inst.type, b[inst.args[0]].value) : kNone;
    case Op::Extract: return fold_extract(b, inst);
    case Op::Pack: return fold_pack(b, inst);
    default: return kNone;
  }
}

}  // namespace lockstep::ir
