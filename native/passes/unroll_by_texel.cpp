#include "passes/unroll_by_texel.h"

#include <algorithm>

#include "analysis/cost.h"
#include "analysis/counted_loop.h"
#include "analysis/variation.h"
#include "ir/alignment.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::CountedLoop;

constexpr double kLargestBody = 160;

bool is_term_of(const Function& fn, Id sum, Id term, int depth = 4) {
  if (sum == term) return true;
  const Inst& inst = fn[sum];
  if (depth == 0 || (inst.op != Op::Add && inst.op != Op::Sub && inst.op != Op::Neg)) return false;
  return std::ranges::any_of(inst.args, [&](Id arg) { return is_term_of(fn, arg, term, depth - 1); });
}

class TexelUnroller : public Rewriter {
 public:
  TexelUnroller(const Function& fn, bool is_gpu, int& changed)
      : Rewriter(fn), ranges_(analysis::find_ranges(fn)), is_gpu_(is_gpu), changed_(changed) {
    if (!is_gpu) variation_ = analysis::find_variation(fn, ranges_, {kLanes});
  }

 private:
  Id rewrite(Id id) override {
    const auto counted = old[id].op == Op::Loop ? analysis::as_counted(old, id, ranges_) : std::nullopt;
    if (!counted || !is_worthwhile(old[id], *counted)) return copy(id);
    ++changed_;
    unroll(old[id], *counted);
    return kNone;
  }

  [[nodiscard]] bool is_worthwhile(const Inst& loop, const CountedLoop& counted) const {
    const Block& body = loop.blocks[0];
    const Id first = loop.args[old[counted.counter].imm];
    if (counted.step != 1 || (is_gpu_ && residue(old, first) == kUnknownResidue)) return false;
    if (ranges_[first].magnitude() > 0x1p29 ||
        is_defined_within(old, old[counted.counter].owner, counted.bound))
      return false;
    if (contains(old, body, Op::Loop) || analysis::code_size(old, body) > kLargestBody) return false;
    // Mesa writes each store to a local array out for every element, and takes a minute over five copies.
    if (contains(old, body, Op::LocalStore)) return false;
    bool walks_a_row = false;
    walk(old, body, [&](Id id) {
      walks_a_row |= old[id].op == Op::Read && is_term_of(old, old[id].args.back(), counted.counter) &&
                     (is_gpu_ || has_row_for_each_cell(old[id]));
    });
    return walks_a_row;
  }

  [[nodiscard]] bool has_row_for_each_cell(const Inst& read) const {
    bool is_apart = false;
    for (const Id index : read.args) {
      const int step = variation_[index].step[0];
      if (step == analysis::Variation::kVarying) return false;
      is_apart |= std::abs(step) > (index == read.args.back() ? 1 : 0);
    }
    return is_apart;
  }

  void unroll(const Inst& loop, const CountedLoop& counted) {
    const int position = old[counted.counter].imm;
    const Value first = value(loop.args[position]);
    const Value bound = min(max(value(counted.bound), -0x1p30), 0x1p30);
    const Value groups = max((bound - first - counted.bias) >> 2, 0);

    // The counter's place carries the number of the group instead, so that its alignment shows.
    Ids state = mapped(loop.args);
    state[position] = b.integer(0);
    state = b.begin_loop(state);
    const Value group{state[position]};
    b.break_if((!(group < groups)).id, state);
    for (int turn = 0; turn < kLanes; ++turn) {
      state[position] = (group * kLanes + first + turn).id;
      map(loop.carried, state);
      for (const Id id : loop.blocks[0].insts) {
        if (id != counted.exit) map(id, copy(id));
      }
      state = mapped(loop.blocks[0].yields);
    }
    state[position] = (group + 1).id;
    state = b.end_loop(state);

    state[position] = (groups * kLanes + first).id;
    map(loop.carried, b.begin_loop(state));
    map(loop.results, b.end_loop(rewrite_block(loop.blocks[0])));
  }

  analysis::Ranges ranges_;
  std::vector<analysis::Variation> variation_;
  bool is_gpu_;
  int& changed_;
};

}  // namespace

int unroll_by_texel(Function& fn, bool is_gpu) {
  LOCKSTEP_PASS(fn);
  int changed = 0;
  if (contains(fn, fn.body, Op::Loop)) fn = TexelUnroller(fn, is_gpu, changed).run();
  return changed;
}

}  // namespace lockstep::passes
