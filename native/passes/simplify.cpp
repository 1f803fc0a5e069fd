#include "passes/simplify.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "analysis/ranges.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/remove_dead_code.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::Range;

constexpr int kLargestExpandedPower = 8;

bool is_mask(const Range& range) {
  return range.is_constant() && range.is_whole_within(1, analysis::kIntMax) &&
         std::has_single_bit(static_cast<uint32_t>(range.lo) + 1);
}

class Simplifier : public Rewriter {
 public:
  explicit Simplifier(const Function& fn) : Rewriter(fn), ranges_(analysis::find_ranges(fn)) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (is_leaf(inst.op)) return known(id, ranges_[id]).value_or(copy(id));
    if (is_pure(inst.op)) {
      if (const auto constant = known(id, ranges_[id])) return *constant;
    }
    if (inst.op == Op::If) return rewrite_if(id);
    if (inst.op == Op::Loop) return rewrite_loop(id);
    if (inst.op == Op::BreakIf && ranges_.operand(id, 0).is(0) && id != last_break_) return kNone;
    if (inst.op == Op::Fault && ranges_.operand(id, 0).is(0)) return kNone;
    if (!is_elementwise(inst.op)) return copy(id);

    std::array<Value, 3> args;
    for (size_t i = 0; i < inst.args.size(); ++i) args[i] = operand(id, i);
    const Id simpler = by_ranges(id, args[0], args[1]).id;
    return simpler != kNone ? simpler : b.op(inst.op, args[0].id, args[1].id, args[2].id);
  }

  std::optional<Id> known(Id id, const Range& range) {
    if (!range.is_constant() || !range.is_whole_within(analysis::kIntMin, analysis::kUintMax)) return {};
    return b.constant(old[id].type, range.lo + 0.0);  // a bound may be -0 where the value is 0
  }

  Value operand(Id user, size_t index) {
    const Id id = old[user].args[index];
    return {known(id, ranges_.operand(user, index)).value_or(mapped(id))};
  }

  [[nodiscard]] bool is_before(Id id, Id control) const { return id < control || is_leaf(old[id].op); }

  void settle(const Ids& owned) {
    for (const Id id : owned) map(id, known(id, ranges_[id]).value_or(mapped(id)));
  }

  Id rewrite_if(Id id) {
    const Inst& inst = old[id];
    const Value condition = operand(id, 0);
    if (const auto holds = condition.constant()) {
      map(inst.results, rewrite_block(inst.blocks[*holds != 0 ? 0 : 1]));
      return kNone;
    }
    copy(id);
    for (const Id result : inst.results) {
      const Ids sides = sources_of(old, result);
      if (is_before(sides[0], id) && is_before(sides[1], id))
        map(result, select(condition, value(sides[0]), value(sides[1])).id);
    }
    settle(inst.results);
    return kNone;
  }

  Id rewrite_loop(Id id) {
    const Inst& inst = old[id];
    // A loop keeps one BreakIf whatever happens, as that is what gives it results.
    const Ids breaks = breaks_of(old, id);
    const bool never_ends =
        std::ranges::all_of(breaks, [&](Id exit) { return ranges_.operand(exit, 0).is(0); });
    const Id outer = std::exchange(last_break_, never_ends ? breaks.back() : kNone);
    map(inst.carried, b.begin_loop(mapped(inst.args)));
    for (const Id carried : inst.carried) {
      const Ids sources = sources_of(old, carried);
      if (sources[1] == carried || sources[1] == sources[0]) map(carried, mapped(sources[0]));
    }
    settle(inst.carried);
    map(inst.results, b.end_loop(rewrite_block(inst.blocks[0])));
    settle(inst.results);
    last_break_ = outer;
    return kNone;
  }

  // Gives an empty Value if no rule applies. It may change `x` and `y` for equal operands.
  Value by_ranges(Id id, Value& x, Value& y) {
    const Inst& inst = old[id];
    const Range& left = ranges_.operand(id, 0);
    const Range& right = ranges_.operand(id, 1);
    const bool has_signed_zero = left.minus_zero || right.minus_zero;
    if (has_signed_zero && (inst.op == Op::Min || inst.op == Op::Max || inst.op == Op::Abs)) return {};
    switch (inst.op) {
      case Op::Add:
        if (y.constant() == 0 && !left.minus_zero) return x;
        break;
      case Op::MinU:
        if (left.lo < 0 || right.lo < 0) break;
        [[fallthrough]];
      case Op::Min:
        if (left.hi <= right.lo && !right.nan) return x;
        if (right.hi <= left.lo && !left.nan) return y;
        break;
      case Op::Max:
        if (left.lo >= right.hi && !right.nan) return x;
        if (right.lo >= left.hi && !left.nan) return y;
        break;
      case Op::Abs:
        if (left.lo >= 0) return x;
        break;
      case Op::Floor:
      case Op::Ceil:
      case Op::Trunc:
        if (left.whole) return x;
        return old[inst.args[0]].op == Op::Mul ? rounded_product(inst.op, inst.args[0])
                                               : rounded_quotient(inst.op, inst.args[0]);
      case Op::Round:
      case Op::Nearest:
        if (left.whole) return x;
        break;
      case Op::Rem:
      case Op::RemU: return remainder(x, left, right);
      // Only a square rounds as the engine's own power does.
      case Op::Pow: return is_double() && y.constant() != 2 ? Value{} : power(x, y.constant().value_or(0));
      case Op::BitAnd:
      case Op::BitOr:
      case Op::BitXor:
      case Op::Shl:
      case Op::Shr:
      case Op::ShrU:
      case Op::Imul: return bit_operation(id, x, y);
      default: break;
    }
    return {};
  }

  // Rounding a float32 quotient is not enough: 2^24 - 1 over 2^23 may come out as 2.
  Value rounded_quotient(Op rounding, Id division) {
    if (old[division].op != Op::Div || old[division].type != kNumber) return {};
    const auto is_natural = [&](size_t i) {
      return ranges_.operand(division, i).is_whole_within(0, analysis::kIntMax);
    };
    if (is_double() && (rounding == Op::Ceil || !is_natural(0) || !is_natural(1))) return {};
    const Value x = value(old[division].args[0]);
    const Value y = value(old[division].args[1]);
    if (rounding == Op::Ceil) return -apply(Op::FloorDiv, -x, y);
    const bool is_positive = ranges_.operand(division, 0).lo >= 0 && ranges_.operand(division, 1).lo >= 0;
    if (rounding == Op::Floor || is_positive) return apply(Op::FloorDiv, x, y);
    const Value size = abs(x);
    const Value quotient = apply(Op::FloorDiv, size, abs(y));
    const Value is_negative = x < 0;
    const Value has_same_signs = equal(is_negative, y < 0);
    return select(has_same_signs, quotient, -quotient);
  }

  // `Math.floor(n * 0.125)` is a division too, which needs no float.
  Value rounded_product(Op rounding, Id product) {
    const Range& factor = ranges_.operand(product, 1);
    const bool is_natural = ranges_.operand(product, 0).is_whole_within(0, analysis::kIntMax);
    if (rounding == Op::Ceil || old[product].type != kNumber || !is_natural || !factor.is_constant())
      return {};
    return is_mask(Range::of(1 / factor.lo - 1))
               ? apply(Op::FloorDiv, value(old[product].args[0]), 1 / factor.lo)
               : Value{};
  }

  // An index that always wraps the same number of times needs no division.
  static Value remainder(Value x, const Range& dividend, const Range& divisor) {
    if (dividend.lo < 0 || divisor.lo <= 0 || divisor.nan) return {};
    if (dividend.hi < divisor.lo) return x;
    if (!dividend.is_int32() || !divisor.is_constant() || !divisor.is_int32()) return {};
    const double least = std::floor(dividend.lo / divisor.lo);
    return std::floor(dividend.hi / divisor.lo) == least ? x - least * divisor.lo : Value{};
  }

  static Value power(Value x, double exponent) {
    if (exponent < 1 || exponent > kLargestExpandedPower || exponent != std::floor(exponent)) return {};
    if (exponent == 1) return x;
    const Value half = power(x, std::floor(exponent / 2));
    return std::fmod(exponent, 2) == 0 ? half * half : half * half * x;
  }

  Value bit_operation(Id id, Value& x, Value& y) {
    const Inst& inst = old[id];
    for (const size_t i : {0, 1}) {
      if (const Value whole = rounded_quotient(Op::Trunc, inst.args[i]); whole.id != kNone)
        (i == 0 ? x : y) = whole;
    }
    const Range& left = ranges_.operand(id, 0);
    const Range& right = ranges_.operand(id, 1);
    if (!left.is_int32()) return {};
    if (inst.op == Op::BitAnd) {
      if (!is_mask(right)) return {};
      const double wraps = std::floor(left.lo / (right.lo + 1));
      return std::floor(left.hi / (right.lo + 1)) == wraps && wraps >= -1 ? x - wraps * (right.lo + 1)
                                                                          : Value{};
    }
    return right.is(0) && inst.op != Op::Imul && (inst.op != Op::ShrU || left.lo >= 0) ? x : Value{};
  }

  analysis::Ranges ranges_;
  Id last_break_ = kNone;
};

}  // namespace

void simplify(Function& fn) {
  LOCKSTEP_PASS(fn);
  remove_dead_code(fn);
  fn = Simplifier(fn).run();
  remove_dead_code(fn);
}

}  // namespace lockstep::passes
