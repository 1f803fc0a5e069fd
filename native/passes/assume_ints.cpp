#include "passes/assume_ints.h"

#include <algorithm>
#include <utility>

#include "analysis/ranges.h"
#include "analysis/variation.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/promote_locals.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::kAssumedInt;

// The values that every cycle of the data passes through, and those that come from outside.
std::vector<bool> find_large_wholes(const Function& fn) {
  const analysis::Ranges ranges = analysis::find_ranges(fn);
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

class Assumer : public Rewriter {
 public:
  Assumer(const Function& fn, std::vector<bool> is_large) : Rewriter(fn), is_large_(std::move(is_large)) {}

 private:
  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    const Ids hoped = Rewriter::rewrite_block(block);
    is_large_.assign(is_large_.size(), false);
    first_local_ = static_cast<int>(old.locals.size());
    out.locals.insert(out.locals.end(), old.locals.begin(), old.locals.end());
    b.begin_if(b.emit(Op::Strayed, kBool));
    b.begin_else(Rewriter::rewrite_block(block));
    return b.end_if(hoped);
  }

  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (is_leaf(inst.op)) return copy(id);
    const bool is_local = inst.op == Op::LocalLoad || inst.op == Op::LocalStore;
    const Id made =
        is_local ? b.emit(inst.op, inst.type, mapped(inst.args), first_local_ + inst.imm) : copy(id);
    for (const Id result : inst.results) map(result, assumed(result, mapped(result)));
    return assumed(id, made);
  }

  Id assumed(Id id, Id made) { return is_large_[id] ? b.emit(Op::Assume, kNumber, {made}) : made; }

  std::vector<bool> is_large_;
  int first_local_ = 0;
};

// Moved up by kAssumedInt if it may be negative, a number that keeps the promise has its top four bits clear.
// So one word gathers the bits of them all.
class AssumptionWatcher : public Rewriter {
 public:
  explicit AssumptionWatcher(const Function& fn)
      : Rewriter(fn),
        variation_(analysis::find_variation(fn, analysis::find_ranges(fn), {kLanes})),
        bits_(b.add_local(Kind::Int)),
        first_(b.integer(0)) {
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
  Value has_strayed() { return !equal(bits() & -2 * kAssumedInt, 0); }

  std::vector<analysis::Variation> variation_;
  int bits_;
  Id first_;
  bool is_hopeful_ = true;
};

}  // namespace

bool assume_ints(Function& fn) {
  LOCKSTEP_PASS(fn);
  std::vector<bool> is_large = find_large_wholes(fn);
  if (std::ranges::count(is_large, true) == 0) return false;
  fn = Assumer(fn, std::move(is_large)).run();
  return true;
}

void watch_assumptions(Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = AssumptionWatcher(fn).run();
  promote_locals(fn);
}

}  // namespace lockstep::passes
