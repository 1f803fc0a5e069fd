#include "passes/split_edges.h"

#include <algorithm>
#include <cmath>

#include "analysis/variation.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::Range;

// A wider margin would leave too little interior.
constexpr int kCellsPerMarginCell = 8;
constexpr int kLikelySize = 64;

// How far the ends of `moving` must come in for `op` against the constant `limit` to go one way.
double margin_for(Op op, const Range& moving, double limit) {
  switch (op) {
    case Op::Less:
    case Op::LessEqual:
    case Op::Equal:
    case Op::Min:
    case Op::Max: return moving.includes(limit) ? std::min(limit - moving.lo, moving.hi - limit) + 1 : 0;
    case Op::BitAnd:
    case Op::RemU: {
      const double period = op == Op::BitAnd ? limit + 1 : limit;
      if (period < 1) return 0;
      const double start = std::floor((moving.lo + moving.hi) / 2 / period) * period;
      return std::max({start - moving.lo, moving.hi - (start + period - 1), 0.0});
    }
    default: return 0;
  }
}

class EdgeSplitter : public Rewriter {
 public:
  EdgeSplitter(const Function& fn, Margins margins) : Rewriter(fn), margins_(margins) {}

 private:
  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    Value is_near_edge{b.boolean(false)};
    for (const int axis : {0, 1}) {
      if (margins_[axis] == 0) continue;
      const Value position{b.emit(Op::Thread, kInt, {}, axis)};
      is_near_edge = is_near_edge || position < margins_[axis];
      is_near_edge = is_near_edge || position >= old.signature.grid.size[axis] - margins_[axis];
    }
    b.begin_if(b.op(Op::Any, is_near_edge.id));
    b.begin_else(Rewriter::rewrite_block(block));
    return b.end_if(Rewriter::rewrite_block(block));
  }

  Margins margins_;
};

}  // namespace

Margins find_margins(const Function& fn) {
  const analysis::Ranges ranges = analysis::find_ranges(fn);
  const auto variation = analysis::find_variation(fn, ranges, {kLanes, 2});
  const Grid& grid = fn.signature.grid;
  const auto size_along = [&](int axis) { return grid.dynamic ? kLikelySize : grid.size[axis]; };
  Margins margins = {};
  walk(fn, fn.body, [&](Id id) {
    const Inst& inst = fn[id];
    for (size_t side = 0; side < 2 && inst.args.size() == 2; ++side) {
      const Inst& limit = fn[inst.args[1 - side]];
      if (limit.op != Op::Const) continue;
      const double margin = margin_for(inst.op, ranges.operand(id, side), limit.value);
      for (const int axis : {0, 1}) {
        const bool moves_with_axis = std::abs(variation[inst.args[side]].step[axis]) == 1;
        if (moves_with_axis && margin * kCellsPerMarginCell <= size_along(axis)) {
          margins[axis] = std::max(margins[axis], static_cast<int>(margin));
        }
      }
    }
  });
  return margins;
}

bool split_edges(Function& fn) {
  LOCKSTEP_PASS(fn);
  const Margins margins = fn.signature.grid.dynamic ? Margins{} : find_margins(fn);
  if (margins == Margins{}) return false;
  fn = EdgeSplitter(fn, margins).run();
  return true;
}

}  // namespace lockstep::passes
