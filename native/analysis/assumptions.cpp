#include "analysis/assumptions.h"

#include <algorithm>
#include <cmath>

namespace lockstep::analysis {

using ir::Id;
using ir::Inst;
using ir::Op;

namespace {

constexpr int kDeepestCondition = 32;

}  // namespace

void Assumptions::assume(Id condition, bool holds, int depth) {
  if (depth > kDeepestCondition || current_[condition].is_constant()) return;
  narrow(condition, holds ? 1 : 0, holds ? 1 : 0, true);
  const Inst& inst = fn_[condition];
  switch (inst.op) {
    case Op::Not: assume(inst.args[0], !holds, depth + 1); break;
    case Op::Splat: assume(inst.args[0], holds, depth + 1); break;
    case Op::And:
    case Op::Or:
    case Op::Any:
      if (holds != (inst.op == Op::And)) break;
      for (const Id part : inst.args) assume(part, holds, depth + 1);
      break;
    case Op::Less:
    case Op::LessEqual:
      assume_order(inst.args[holds ? 0 : 1], inst.args[holds ? 1 : 0], holds == (inst.op == Op::Less), holds);
      break;
    case Op::Equal:
      for (const size_t side : {0, 1}) {
        if (holds) {
          assume_order(inst.args[side], inst.args[1 - side], false, true);
        } else {
          assume_different(inst.args[side], inst.args[1 - side]);
        }
      }
      break;
    case Op::IsNan:
      if (!holds) narrow(inst.args[0], -kInfinity, kInfinity, true);
      break;
    case Op::Result: assume_result(inst, holds, depth); break;
    default: break;
  }
}

void Assumptions::retract(size_t mark) {
  for (; undo_.size() > mark; undo_.pop_back()) current_[undo_.back().first] = undo_.back().second;
}

// `a && b` and `a || b` are an If, one side of which cannot give `holds`.
void Assumptions::assume_result(const Inst& result, bool holds, int depth) {
  const Inst& choice = fn_[result.owner];
  if (choice.op != Op::If) return;
  for (const size_t side : {0, 1}) {
    const Id other = choice.blocks[1 - side].yields[result.imm];
    const bool is_excluded =
        other == choice.args[0] ? holds == (side == 0) : current_[other].is(holds ? 0 : 1);
    if (!is_excluded) continue;
    assume(choice.args[0], side == 0, depth + 1);
    assume(choice.blocks[side].yields[result.imm], holds, depth + 1);
    return;
  }
}

// Unless `are_numbers`, a NaN on either side explains the outcome too.
void Assumptions::assume_order(Id low, Id high, bool is_strict, bool are_numbers) {
  const Range a = current_[low];
  const Range b = current_[high];
  if (are_numbers || !b.nan)
    narrow(low, -kInfinity, is_strict && a.whole ? std::ceil(b.hi) - 1 : b.hi, are_numbers);
  if (are_numbers || !a.nan)
    narrow(high, is_strict && b.whole ? std::floor(a.lo) + 1 : a.lo, kInfinity, are_numbers);
}

void Assumptions::assume_different(Id id, Id other) {
  const Range range = current_[id];
  if (!range.whole) return;
  if (current_[other].is(range.lo)) narrow(id, range.lo + 1, kInfinity, false);
  if (current_[other].is(range.hi)) narrow(id, -kInfinity, range.hi - 1, false);
}

void Assumptions::narrow(Id id, double lo, double hi, bool is_number) {
  const Range before = current_[id];
  Range range = before;
  range.lo = std::max(range.lo, range.whole ? std::ceil(lo) : lo);
  range.hi = std::min(range.hi, range.whole ? std::floor(hi) : hi);
  range.nan &= !is_number;
  range.minus_zero &= range.includes(0);
  // An empty range means that the code is never reached, where any range will do.
  if (range.lo > range.hi || range == before) return;
  undo_.emplace_back(id, before);
  current_[id] = range;

  // Pass it on to `x` in `x + constant` and in a ramp from `x`, where they neither round nor wrap.
  const Inst& inst = fn_[id];
  const bool adds_constant = inst.op == Op::Add && fn_[inst.args[1]].op == Op::Const;
  const bool is_run = inst.op == Op::Ramp && inst.imm == 1;
  if (!adds_constant && !is_run && inst.op != Op::Splat) return;
  const double offset = adds_constant ? fn_[inst.args[1]].value : 0;
  const double room =
      (inst.type.kind == ir::Kind::Float ? kExactFloat : kIntMax) - std::abs(offset) - ir::kLanes;
  if (!range.is_whole_within(-room, room)) return;
  narrow(inst.args[0], range.lo - offset, range.hi - offset - (is_run ? ir::kLanes - 1 : 0), true);
}

}  // namespace lockstep::analysis
