#include "passes/mask_divergence.h"

#include <algorithm>
#include <utility>

#include "analysis/cost.h"
#include "analysis/variation.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// Up to this size, running a side costs less than asking whether any cell needs it.
constexpr double kLargestUnguardedSide = 40;

// A loop's result that starts as `first` and gains `term` in each turn.
struct Sum {
  Id first = kNone;
  Id term = kNone;
};

// A cell that is not active may compute anything. The mask is there only to keep such a cell from holding a
// loop open, and from changing a local array that it will read again.
class DivergenceMasker : public Rewriter {
 public:
  DivergenceMasker(const Function& fn, Tile tile, int& masked_loops)
      : Rewriter(fn),
        variation_(analysis::find_variation(fn, analysis::find_ranges(fn), tile)),
        masked_loops_(masked_loops),
        last_loads_(fn.locals.size(), kNone) {
    walk(fn, fn.body, [&](Id id) {
      if (fn[id].op == Op::LocalLoad) last_loads_[fn[id].imm] = id;
    });
    const Grid& grid = fn.signature.grid;
    active_ = b.boolean(true);
    if (grid.dynamic || grid.size[0] % kLanes != 0) {
      const Id x = b.emit(Op::Thread, kInt);
      active_ = b.op(Op::Less, x, b.grid_size(kInt, 0));
    }
  }

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    // Masking loses the ranges that showed such a comparison to be uniform. A difference needs none.
    if (analysis::compares_in_step(old, variation_, id)) {
      const Value left = value(inst.args[0]);
      return apply(inst.op, left - value(inst.args[1]), 0).id;
    }
    if (inst.op == Op::LocalStore && last_loads_[inst.imm] > resumes_after_) {
      const Id index = mapped(inst.args[0]);
      b.store_local(inst.imm, b.select(active_, mapped(inst.args[1]), b.load_local(inst.imm, index)), index);
      return kNone;
    }
    if (inst.op != Op::If && inst.op != Op::Loop) return copy(id);
    const Id outer = resumes_after_;
    const bool is_nested = std::exchange(is_in_loop_, is_in_loop_ || inst.op == Op::Loop);
    if (inst.op == Op::If && diverges(id)) {
      resumes_after_ = kNone;
      mask_if(inst);
    } else if (inst.op == Op::Loop &&
               std::ranges::any_of(breaks_of(old, id), [&](Id exit) { return diverges(exit); })) {
      Id last = id;
      walk(old, inst.blocks[0], [&](Id inner) { last = std::max(last, inner); });
      resumes_after_ = is_nested ? kNone : std::min(outer, last);
      mask_loop(id);
    } else {
      copy(id);
    }
    resumes_after_ = outer;
    is_in_loop_ = is_nested;
    return kNone;
  }

  [[nodiscard]] bool diverges(Id choice) const { return !variation_[old[choice].args[0]].is_uniform(); }

  Ids zeros_like(const Ids& values) {
    Ids zeros;
    for (const Id id : values) zeros.push_back(b.constant(old[id].type, 0));
    return zeros;
  }

  void mask_if(const Inst& inst) {
    const Id condition = mapped(inst.args[0]);
    const Ids then = run_side(inst.blocks[0], condition);
    const Ids otherwise = run_side(inst.blocks[1], b.op(Op::Not, condition));
    for (size_t i = 0; i < then.size(); ++i) map(inst.results[i], b.select(condition, then[i], otherwise[i]));
  }

  Ids run_side(const Block& side, Id is_taken) {
    const Id outer = std::exchange(active_, b.op(Op::And, active_, is_taken));
    const bool is_guarded =
        contains(old, side, Op::Loop) || analysis::code_size(old, side) > kLargestUnguardedSide;
    if (is_guarded) b.begin_if(b.op(Op::Any, active_));
    Ids yields = rewrite_block(side);
    if (is_guarded) {
      b.begin_else(yields);
      yields = b.end_if(zeros_like(side.yields));
    }
    active_ = outer;
    return yields;
  }

  void mask_loop(Id id) {
    ++masked_loops_;
    const Inst& loop = old[id];
    const auto with_state = [&](Ids values, const Ids& kept) {
      values.insert(values.end(), kept.begin(), kept.end());
      values.push_back(active_);
      return values;
    };
    std::vector<Sum> sums;
    Ids kept = zeros_like(loop.results);
    for (size_t i = 0; i < kept.size(); ++i) {
      sums.push_back(as_sum(loop.results[i]));
      if (sums[i].term != kNone) kept[i] = mapped(sums[i].first);
    }
    const Id outer = active_;
    const Ids carried = b.begin_loop(with_state(mapped(loop.args), kept));
    const auto state = carried.begin() + std::ssize(loop.carried);
    map(loop.carried, {carried.begin(), state});
    kept.assign(state, carried.end() - 1);
    active_ = carried.back();

    for (const Id inner : loop.blocks[0].insts) {
      const Inst& inst = old[inner];
      b.span = inst.span;
      if (inst.op != Op::BreakIf) {
        map(inner, rewrite(inner));
        continue;
      }
      // Cells that stay take these results too, and overwrite them when they do leave.
      for (size_t i = 0; i < kept.size(); ++i) {
        if (sums[i].term == kNone) kept[i] = b.select(active_, mapped(inst.args[1 + i]), kept[i]);
      }
      leave_if(inst.args[0], true, kept);
      if (diverges(inner)) b.break_if(b.op(Op::Not, b.op(Op::Any, active_)), kept);
    }
    for (size_t i = 0; i < kept.size(); ++i) {
      if (sums[i].term != kNone) kept[i] = (Value{kept[i]} + select({active_}, value(sums[i].term), 0)).id;
    }
    Ids next = mapped(loop.blocks[0].yields);
    for (size_t i = 0; i < next.size(); ++i) {
      if (may_decay(loop.carried[i])) next[i] = select({active_}, Value{next[i]}, 0).id;
    }
    map(loop.results, b.end_loop(with_state(next, kept)));
    active_ = outer;
  }

  // What all cells agree on, such as a limit on the turns, is a plain branch and stays out of the mask.
  void leave_if(Id condition, bool is_true, const Ids& kept) {
    const Inst& test = old[condition];
    const Value holds = value(condition);
    if (variation_[condition].is_uniform()) {
      b.break_if((is_true ? holds : !holds).id, kept);
    } else if (test.op == Op::Not) {
      leave_if(test.args[0], !is_true, kept);
    } else if (test.op == (is_true ? Op::Or : Op::And)) {
      for (const Id part : test.args) leave_if(part, is_true, kept);
    } else {
      active_ = b.op(Op::And, active_, (is_true ? !holds : holds).id);
    }
  }

  // In a cell that has left, a running product would sink to the subnormal floats, over each of which a
  // processor takes a hundred times as long.
  [[nodiscard]] bool may_decay(Id carried) const {
    const Inst& next = old[sources_of(old, carried)[1]];
    return next.type == kFloat && next.op == Op::Mul && std::ranges::count(next.args, carried) > 0 &&
           !variation_[carried].is_uniform();
  }

  // A count or a running sum needs no copy for the cells that left: they add nothing more to it.
  [[nodiscard]] Sum as_sum(Id result) const {
    const Ids sources = sources_of(old, result);
    const Id total = sources[0];
    if (old[total].op != Op::Carried || old[total].owner != old[result].owner ||
        std::ranges::count(sources, total) != std::ssize(sources))
      return {};
    const Ids turns = sources_of(old, total);
    const Inst& next = old[turns[1]];
    if (next.op != Op::Add || std::ranges::count(next.args, total) == 0) return {};
    return {turns[0], next.args[next.args[0] == total ? 1 : 0]};
  }

  std::vector<analysis::Variation> variation_;
  int& masked_loops_;
  Id active_ = kNone;
  Ids last_loads_;                 // of each local array
  Id resumes_after_ = old.size();  // a cell that is not active now runs no instruction up to this one
  bool is_in_loop_ = false;
};

}  // namespace

int mask_divergence(Function& fn, Tile tile) {
  LOCKSTEP_PASS(fn);
  int masked_loops = 0;
  fn = DivergenceMasker(fn, tile, masked_loops).run();
  return masked_loops;
}

}  // namespace lockstep::passes
