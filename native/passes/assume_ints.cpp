#include "passes/assume_ints.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "analysis/ranges.h"
#include "analysis/representations.h"
#include "analysis/variation.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/promote_locals.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::kAssumedInt;

using analysis::kExactFloat;
using analysis::Representation;

// A larger factor is likely that of a hash or a random generator, whose products are meant to be large.
constexpr double kLargestScale = 1024;

// The values that every cycle of the data passes through, and those that come from outside.
std::vector<bool> find_large_wholes(const Function& fn, const analysis::Ranges& ranges) {
  std::vector<bool> is_large(fn.size());
  const auto consider = [&](Id id) {
    const analysis::Range& range = ranges[id];
    const bool holds = fn[id].type == kNumber && range.whole && range.is_finite() &&
                       range.magnitude() > 8 * kAssumedInt && fn[id].op != Op::Const;
    if (holds) is_large[id] = true;
    return holds;
  };
  walk(fn, fn.body, [&](Id id) {
    const Inst& inst = fn[id];
    if (inst.op == Op::Read) consider(id);
    // What a read finds out of range says nothing, so its bounds check comes first.
    if (inst.op == Op::Select && fn[inst.args[1]].op == Op::Read && consider(id))
      is_large[inst.args[1]] = false;
    if (inst.op == Op::LocalStore && consider(inst.args[1])) {
      // A store into an Int32Array converts with `| 0`, and other uses of the number should gain too.
      const Inst& stored = fn[inst.args[1]];
      if (stored.op == Op::BitOr && ranges[stored.args[1]].is(0)) consider(stored.args[0]);
    }
    if (inst.op == Op::Loop) std::ranges::for_each(inst.blocks[0].yields, consider);
  });
  return is_large;
}

// The Pairs that may be fractions, and the Floats that a bit operator takes. If each is below 2^24, float32
// computes it exactly, but only if its operands were exact too. Where one may not be, nothing is assumed.
std::vector<bool> find_likely_small(const Function& fn, const analysis::Ranges& ranges,
                                    const Target& target) {
  const auto held_as = analysis::find_representations(fn, ranges, target);
  std::vector<bool> is_small(fn.size());
  Ids pairs;
  for (const Id id : values_in_order(fn)) {
    const Inst& inst = fn[id];
    if (held_as[id] == Representation::Pair && !(ranges[id].whole && ranges[id].is_finite())) {
      pairs.push_back(id);
      is_small[id] = !is_leaf(inst.op);
    }
    for (const Id arg : inst.args) {
      if (is_bit_operator(inst.op) && held_as[arg] == Representation::Float && !is_leaf(fn[arg].op) &&
          ranges[arg].magnitude() > analysis::kIntMax)
        is_small[arg] = true;
    }
  }
  for (const Id pair : pairs) {
    for (const Id operand : is_owned(fn[pair].op) ? sources_of(fn, pair) : fn[pair].args) {
      const double magnitude = ranges[operand].magnitude();
      const bool is_rounded =
          held_as[operand] != Representation::Float && magnitude > kExactFloat && !is_small[operand];
      const bool is_hash = fn[pair].op == Op::Mul && is_leaf(fn[operand].op) && magnitude > kLargestScale;
      if (is_rounded || is_hash) return std::vector<bool>(fn.size());
    }
  }
  return is_small;
}

class Assumer : public Rewriter {
 public:
  Assumer(const Function& fn, std::vector<bool> is_large, std::vector<bool> is_small)
      : Rewriter(fn), is_large_(std::move(is_large)), is_small_(std::move(is_small)) {}

 private:
  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    const Ids hoped = Rewriter::rewrite_block(block);
    is_large_ = is_small_ = std::vector<bool>(old.size());
    first_local_ = static_cast<int>(old.locals.size());
    out.locals.insert(out.locals.end(), old.locals.begin(), old.locals.end());
    b.begin_if(b.emit(Op::Strayed, kBool));
    b.begin_else(Rewriter::rewrite_block(block));
    return b.end_if(hoped);
  }

  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (is_leaf(inst.op)) return copy(id);
    if (is_small_[id] && inst.op == Op::Mul) {
      // Its factors are float32 already. To say so keeps it from being shared with the exact copy.
      const Value left = apply(Op::Fround, value(inst.args[0]));
      return assumed(id, (left * apply(Op::Fround, value(inst.args[1]))).id);
    }
    const bool is_local = inst.op == Op::LocalLoad || inst.op == Op::LocalStore;
    const Id made =
        is_local ? b.emit(inst.op, inst.type, mapped(inst.args), first_local_ + inst.imm) : copy(id);
    for (const Id result : inst.results) map(result, assumed(result, mapped(result)));
    return assumed(id, made);
  }

  Id assumed(Id id, Id made) {
    if (is_large_[id]) return b.emit(Op::Assume, kNumber, {made});
    return is_small_[id] ? b.emit(Op::AssumeSmall, kNumber, {made}) : made;
  }

  std::vector<bool> is_large_;
  std::vector<bool> is_small_;
  int first_local_ = 0;
};

// Moved up by kAssumedInt if it may be negative, a number that keeps the promise has its top four bits clear.
// So one word gathers the bits of them all. Another keeps the largest of the small floats, by their bits, in
// which order NaN is last.
class AssumptionWatcher : public Rewriter {
 public:
  explicit AssumptionWatcher(const Function& fn)
      : Rewriter(fn),
        variation_(analysis::find_variation(fn, analysis::find_ranges(fn), {kLanes})),
        bits_(b.add_local(Kind::Int)),
        largest_(b.add_local(Kind::Int)),
        first_(b.integer(0)) {
    b.store_local(largest_, first_, first_);
    b.store_local(bits_, first_, first_);
  }

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    switch (inst.op) {
      case Op::Assume: {
        const Value whole = value(inst.args[0]);
        const Value moved = whole + inst.imm * kAssumedInt;
        b.store_local(bits_, (bits() | moved).id, first_);
        return whole.id;
      }
      case Op::AssumeSmall: {
        const Value real = value(inst.args[0]);
        const Value size = apply(Op::FloatBits, abs(real));
        b.store_local(largest_, max(largest(), size).id, first_);
        return real.id;
      }
      case Op::Strayed: is_hopeful_ = false; return has_strayed().id;
      case Op::BreakIf:
        // An Assume counts as differing from cell to cell, so a uniform test depends on none.
        if (is_hopeful_ && !variation_[inst.args[0]].is_uniform()) {
          const Value leaves = value(inst.args[0]) || has_strayed();
          b.break_if(leaves.id, mapped({inst.args.begin() + 1, inst.args.end()}));
          return kNone;
        }
        [[fallthrough]];
      default: return copy(id);
    }
  }

  Value bits() { return {b.load_local(bits_, first_)}; }
  Value largest() { return {b.load_local(largest_, first_)}; }

  Value has_strayed() {
    const Value is_too_large = largest() >= std::bit_cast<int32_t>(static_cast<float>(kExactFloat));
    return is_too_large || !equal(bits() & -2 * kAssumedInt, 0);
  }

  std::vector<analysis::Variation> variation_;
  int bits_;
  int largest_;
  Id first_;
  bool is_hopeful_ = true;
};

}  // namespace

bool assume_ints(Function& fn, const Target& target) {
  LOCKSTEP_PASS(fn);
  const analysis::Ranges ranges = analysis::find_ranges(fn);
  std::vector<bool> is_large =
      contains(fn, fn.body, Op::Loop) ? find_large_wholes(fn, ranges) : std::vector<bool>(fn.size());
  std::vector<bool> is_small = find_likely_small(fn, ranges, target);
  if (std::ranges::count(is_large, true) + std::ranges::count(is_small, true) == 0) return false;
  fn = Assumer(fn, std::move(is_large), std::move(is_small)).run();
  return true;
}

void watch_assumptions(Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = AssumptionWatcher(fn).run();
  promote_locals(fn);
}

}  // namespace lockstep::passes
