#include "analysis/representations.h"

#include <algorithm>
#include <utility>

#include "analysis/until_stable.h"
#include "ir/evaluate.h"
#include "ir/flow.h"
#include "ir/fold.h"

namespace lockstep::analysis {
namespace {

using namespace ir;

// What a number was computed from, least whole first. An operation has the least of its operands'.
enum class Origin : uint8_t {
  Fraction,  // a fractional constant, a quotient, a Math function
  Stored,    // float32 data, which is often whole all the same
  Either,    // an argument that has been both whole and fractional
  Whole,
};

// The Numbers that an operation passes on, exactly if they are whole. Empty for any other operation.
std::vector<Ids> find_exact_operands(const Function& fn, const Ids& order) {
  std::vector<Ids> stored(fn.locals.size());
  for (const Id id : order) {
    if (fn[id].op == Op::LocalStore) stored[fn[id].imm].push_back(fn[id].args[1]);
  }
  std::vector<Ids> operands(fn.size());
  for (const Id id : order) {
    const Inst& inst = fn[id];
    if (inst.type != kNumber) continue;
    switch (inst.op) {
      case Op::Carried:
      case Op::Result: operands[id] = sources_of(fn, id); break;
      case Op::LocalLoad: operands[id] = stored[inst.imm]; break;
      case Op::Select: operands[id] = {inst.args[1], inst.args[2]}; break;
      case Op::Add:
      case Op::Sub:
      case Op::Mul:
      case Op::Neg:
      case Op::Abs:
      case Op::Min:
      case Op::Max:
      case Op::Rem:
      case Op::FloorDiv:
      case Op::Floor:
      case Op::Ceil:
      case Op::Trunc:
      case Op::Round: operands[id] = inst.args; break;
      default: break;
    }
  }
  return operands;
}

Origin origin_of_source(const Function& fn, const Inst& inst, const Range& range) {
  if (inst.op == Op::Const) return range.whole ? Origin::Whole : Origin::Fraction;
  if (inst.op == Op::Read) return range.whole ? Origin::Whole : Origin::Stored;
  if (range.is_whole_within(kIntMin, kUintMax)) return Origin::Whole;
  if (inst.op == Op::Pow || inst.op == Op::Cell || inst.op == Op::Stored) return Origin::Stored;
  const bool is_either = inst.op == Op::Param && fn.params[inst.imm].source == Param::Source::Scalar &&
                         fn.signature.inputs[fn.params[inst.imm].index].numbers == Input::Numbers::Any;
  return is_either ? Origin::Either : Origin::Fraction;
}

// Whether low bits lost in an operand would spoil the whole result, not just its last digit.
bool needs_low_bits(const Function& fn, const Inst& inst) {
  if (inst.op == Op::Read) return padded_length(fn.signature.inputs[inst.imm].layout) > kExactFloat;
  return inst.op == Op::Rem || is_bit_operator(inst.op);
}

// Starts from Whole and only lowers, so a loop's total is Whole unless something that it adds is not.
std::vector<Origin> find_origins(const Function& fn, const Ids& order, const std::vector<Ids>& operands,
                                 const Ranges& ranges) {
  std::vector<Origin> origins(fn.size(), Origin::Whole);
  const auto may_be_a_large_whole = [&](Id id) {
    return origins[id] != Origin::Fraction && ranges[id].magnitude() > kExactFloat;
  };
  until_stable(
      fn, order, [&](Id id) { return operands[id]; },
      [&](Id id) {
        if (fn[id].type.kind != Kind::Number || ranges[id].is_int32()) return false;
        Origin origin = operands[id].empty() ? origin_of_source(fn, fn[id], ranges[id]) : Origin::Whole;
        for (const Id operand : operands[id]) origin = std::min(origin, origins[operand]);

        // A fraction does not spoil what is rounded, as `Math.floor(x / 3)`, or merely chosen, as `c ? n :
        // 0.5`.
        const bool may_choose_a_whole =
            !is_ring_operation(fn[id].op) && std::ranges::any_of(operands[id], may_be_a_large_whole);
        if (ranges[id].whole || may_choose_a_whole) origin = std::max(origin, Origin::Stored);
        return std::exchange(origins[id], origin) != origin;
      });
  return origins;
}

// Rule 4, for a value that is a Float so far.
class DigitKeeper {
 public:
  DigitKeeper(const Function& fn, const Ranges& ranges, const std::vector<Representation>& held_as)
      : fn_(fn), ranges_(ranges), held_as_(held_as) {}

  [[nodiscard]] bool keeps_digits(Id id, const Ids& operands, bool is_demanded) const {
    const Inst& inst = fn_[id];
    if (inst.op == Op::Div) {
      const auto [dividend, divisor] = std::pair(inst.args[0], inst.args[1]);
      // A coordinate over a size, or a hash over its largest value, is meant as a fraction.
      const bool may_be_meant_whole =
          ranges_[id].magnitude() > 2 &&
          (fn_[divisor].op == Op::Const || ranges_[dividend].magnitude() > 1.5 * kMaxElements);
      return has_digits(dividend) && is_exact(divisor) && (is_demanded || may_be_meant_whole);
    }
    const bool takes_digits = std::ranges::any_of(operands, [&](Id operand) { return has_digits(operand); });
    if (!is_ring_operation(inst.op)) return takes_digits;
    if (inst.op == Op::Mul) return false;  // or a loop over fractions could become one over Pairs
    const auto is_mask = [&](Id power, Id other) {
      return is_power_of_two(fn_, power) && is_exact(other) && (is_demanded || fn_[other].op == Op::Const);
    };
    const auto [left, right] = std::pair(inst.args[0], inst.args[1]);
    return (takes_digits && is_exact(left) && is_exact(right)) || is_mask(left, right) ||
           is_mask(right, left);
  }

 private:
  [[nodiscard]] bool is_exact(Id id) const { return held_as_[id] != Representation::Float; }

  // That float32 would lose.
  [[nodiscard]] bool has_digits(Id id) const {
    const Inst& inst = fn_[id];
    const bool is_a_float = inst.op == Op::Const && narrow(Kind::Float, inst.value) == inst.value;
    return is_exact(id) && ranges_[id].magnitude() > kExactFloat && !is_a_float;
  }

  const Function& fn_;
  const Ranges& ranges_;
  const std::vector<Representation>& held_as_;
};

std::vector<bool> find_demanded(const Function& fn, const Ids& order, const std::vector<Ids>& operands,
                                bool with_yields) {
  Ids work = with_yields ? fn.body.yields : Ids{};
  for (const Id id : order) {
    // A status form has none of the yields, but it compares each with its float32.
    if (needs_low_bits(fn, fn[id]) || (with_yields && fn[id].op == Op::Fround))
      work.insert(work.end(), fn[id].args.begin(), fn[id].args.end());
  }
  std::vector<bool> demanded(fn.size());
  while (!work.empty()) {
    const Id id = work.back();
    work.pop_back();
    const bool divides = fn[id].op == Op::Div && fn.signature.check_precision;
    const Ids& taken = divides ? fn[id].args : operands[id];
    if (!demanded[id]) work.insert(work.end(), taken.begin(), taken.end());
    demanded[id] = true;
  }
  return demanded;
}

}  // namespace

std::vector<bool> find_demanded(const Function& fn, bool with_yields) {
  const Ids order = values_in_order(fn);
  return find_demanded(fn, order, find_exact_operands(fn, order), with_yields);
}

bool is_power_of_two(const Function& fn, Id id) {
  if (fn[id].op != Op::Pow) return false;
  const Inst& base = fn[fn[id].args[0]];
  int exponent = 0;
  return base.op == Op::Const && std::frexp(base.value, &exponent) == 0.5;
}

bool fits_int(const Range& range, const Target& target) {
  constexpr double kLargestFloatInt = kExactFloat - 2 * kLargestMovedConstant;
  return target.has_integers() ? range.is_int32()
                               : range.is_whole_within(-kLargestFloatInt, kLargestFloatInt);
}

std::vector<Representation> find_representations(const Function& fn, const Ranges& ranges,
                                                 const Target& target) {
  const Ids order = values_in_order(fn);
  std::vector<Representation> held_as(fn.size(), Representation::Float);
  for (const Id id : order) {
    if (fits_int(ranges[id], target) || fn[id].op == Op::Thread) held_as[id] = Representation::Int;
  }
  if (!target.has_integers() || fn.signature.is_double) return held_as;

  const std::vector<Ids> operands = find_exact_operands(fn, order);
  const std::vector<Origin> origins = find_origins(fn, order, operands, ranges);
  const std::vector<bool> demanded = find_demanded(fn, order, operands, fn.signature.check_precision);
  const DigitKeeper keeper(fn, ranges, held_as);
  const auto has_bits_to_lose = [&](Id id) {
    return held_as[id] != Representation::Float && ranges[id].magnitude() > kExactFloat;
  };
  // Bits beyond a float's 24 arise in a product, or are handed on. A sum with a fraction has none to keep.
  const auto may_outgrow_a_float = [&](Id id) {
    if (fn.signature.check_precision &&
        (is_ring_operation(fn[id].op) || fn[id].op == Op::Div || fn[id].op == Op::FloorDiv))
      return ranges[id].magnitude() > kExactFloat;
    if (origins[id] == Origin::Fraction && is_ring_operation(fn[id].op)) return false;
    return fn[id].op == Op::Mul || std::ranges::any_of(operands[id], has_bits_to_lose);
  };
  // Floats only ever become Pairs, and each new Pair may hand its bits on round a loop.
  until_stable(
      fn, order, [&](Id id) { return fn[id].op == Op::Div ? fn[id].args : operands[id]; },
      [&](Id id) {
        if (fn[id].type != kNumber || held_as[id] != Representation::Float) return false;
        const bool is_pair = origins[id] >= Origin::Either || (demanded[id] && may_outgrow_a_float(id)) ||
                             keeper.keeps_digits(id, operands[id], demanded[id]);
        if (is_pair) held_as[id] = Representation::Pair;
        return is_pair;
      });
  return held_as;
}

}  // namespace lockstep::analysis
