#include "analysis/ranges.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "analysis/assumptions.h"
#include "analysis/double_range.h"
#include "ir/flow.h"

namespace lockstep::analysis {
namespace {

using namespace ir;

// Nested loops are revisited a few times for each level. Past this many steps they get no second look.
constexpr int kVisitBudget = 400'000;
constexpr int kMostWidenings = 6;
constexpr int kLongestIncrement = 256;

// Moves each bound that is still growing as far as it can go.
Range widened(Range range, const Range& next, Kind kind) {
  const Range limit =
      kind == Kind::Int || kind == Kind::Bool ? Range::any(kind) : Range::wholes(-kUnbounded, kUnbounded);
  if (next.lo < range.lo) range.lo = next.lo >= 0 ? 0 : limit.lo;
  if (next.hi > range.hi) range.hi = limit.hi;
  return join(range, next);
}

Range assumed_of(const Range& range) {
  const Range limit = Range::assumed();
  return Range::wholes(std::clamp(range.lo, limit.lo, limit.hi), std::clamp(range.hi, limit.lo, limit.hi));
}

class RangeFinder {
 public:
  RangeFinder(const Function& fn, Reads reads, const Supposing& supposing)
      : fn_(fn), reads_(reads), now_(fn) {
    found_.defined.resize(fn.size());
    found_.used.resize(fn.size());
    found_.turns.resize(fn.size());
    for (Id id = 0; id < fn.size(); ++id) {
      if (is_leaf(fn[id].op)) define(id, range_of_leaf(fn, fn[id], supposing));
    }
  }

  Ranges run() {
    // What a local array holds depends on its stores, wherever they are.
    List& held = found_.locals;
    held.assign(fn_.locals.size(), Range::of(0));
    for (int round = 0;; ++round) {
      stored_.assign(held.size(), Range::of(0));
      visit(fn_.body);
      const List written = stored_;
      merge(stored_, held);
      if (stored_ == held) {
        // Widening may have gone further than the stores do, as those to a typed array never leave int32.
        if (std::exchange(held, written) != written) visit(fn_.body);
        return std::move(found_);
      }
      for (size_t i = 0; i < held.size(); ++i) {
        const Kind kind = fn_.locals[i].kind;
        if (round >= kMostWidenings) stored_[i] = Range::any(kind);
        held[i] = round == 0 ? stored_[i] : widened(held[i], stored_[i], kind);
      }
    }
  }

 private:
  using List = std::vector<Range>;

  void define(Id id, Range range) {
    range.minus_zero |= fn_.signature.is_double && range.nan && !range.whole && range.includes(0);
    now_.define(id, range);
    found_.defined[id] = range;
  }

  void define(const Ids& ids, const List& ranges) {
    for (size_t i = 0; i < ids.size(); ++i)
      define(ids[i], i < ranges.size() ? ranges[i] : Range::any(fn_[ids[i]].type.kind));
  }

  [[nodiscard]] List current(std::span<const Id> ids) const {
    List ranges;
    for (const Id id : ids) ranges.push_back(now_[id]);
    return ranges;
  }

  static void merge(List& into, const List& more) {
    if (into.empty()) into = more;
    for (size_t i = 0; i < more.size(); ++i) into[i] = join(into[i], more[i]);
  }

  // Gives the ranges of the block's yields, and adds those of its BreakIfs' values to `exits`.
  List visit(const Block& block, List& exits) {
    const size_t mark = now_.mark();
    for (const Id id : block.insts) {
      const Inst& inst = fn_[id];
      ++visits_;
      for (size_t i = 0; i < inst.args.size() && i < kMaxRank; ++i) found_.used[id][i] = now_[inst.args[i]];
      switch (inst.op) {
        case Op::If: visit_if(inst); break;
        case Op::Loop: visit_loop(id); break;
        case Op::BreakIf: visit_break(inst, exits); break;
        case Op::LocalStore: stored_[inst.imm] = join(stored_[inst.imm], now_[inst.args[1]]); break;
        case Op::Barrier: break;
        case Op::Native: define(id, Range{}); break;
        case Op::Strayed: define(id, Range::any(Kind::Bool)); break;
        default: define(id, transfer(inst));
      }
    }
    List yields = current(block.yields);
    now_.retract(mark);
    return yields;
  }

  List visit(const Block& block) {
    List no_exits;
    return visit(block, no_exits);
  }

  void visit_if(const Inst& inst) {
    List results;
    for (const bool holds : {true, false}) {
      const bool is_reached = now_[inst.args[0]].includes(holds ? 1 : 0);
      const size_t mark = now_.mark();
      now_.assume(inst.args[0], holds);
      const List yields = visit(inst.blocks[holds ? 0 : 1]);
      now_.retract(mark);
      if (is_reached) merge(results, yields);
    }
    define(inst.results, results);
  }

  void visit_break(const Inst& inst, List& exits) {
    const size_t mark = now_.mark();
    now_.assume(inst.args[0], true);
    merge(exits, current(std::span(inst.args).subspan(1)));
    now_.retract(mark);
    now_.assume(inst.args[0], false);
  }

  // Widens the carried values until they hold for every turn, then takes back what the exits allow.
  void visit_loop(Id id) {
    const Inst& loop = fn_[id];
    const List first = current(loop.args);
    List carried = first;
    List next;
    List exits;
    const auto turn = [&] {
      exits.clear();
      define(loop.carried, carried);
      next = visit(loop.blocks[0], exits);
    };
    for (int round = 0;; ++round) {
      if (round >= kMostWidenings || visits_ > kVisitBudget) {
        for (size_t i = 0; i < carried.size(); ++i) carried[i] = Range::any(fn_[loop.carried[i]].type.kind);
      }
      turn();
      const List before = carried;
      for (size_t i = 0; i < carried.size(); ++i)
        carried[i] = widened(carried[i], next[i], fn_[loop.carried[i]].type.kind);
      if (carried == before) break;
    }
    carried = first;
    merge(carried, next);
    found_.turns[id] = bound_by_turns(loop, first, carried);
    if (visits_ <= kVisitBudget) turn();
    define(loop.results, exits);
  }

  // A counter that moves one way within a range bounds the turns, which bound every other running total.
  double bound_by_turns(const Inst& loop, const List& first, List& carried) {
    const auto is_exact = [&](size_t i, const Range& range) {
      const double limit = fn_[loop.carried[i]].type.kind == Kind::Float ? kExactFloat - 1 : kIntMax;
      return range.is_whole_within(-limit, limit);
    };
    std::vector<std::optional<Range>> steps;
    double turns = kUnbounded;
    for (size_t i = 0; i < carried.size(); ++i) {
      int budget = kLongestIncrement;
      const auto& step = steps.emplace_back(increment(loop.blocks[0].yields[i], loop.carried[i], budget));
      if (!step || step->includes(0) || !is_exact(i, carried[i])) continue;
      const double distance = step->lo > 0 ? carried[i].hi - first[i].lo : first[i].hi - carried[i].lo;
      turns = std::min(turns, std::floor(distance / std::min(std::abs(step->lo), std::abs(step->hi))));
    }
    for (size_t i = 0; i < carried.size(); ++i) {
      const std::optional<Range>& step = steps[i];
      if (!step) continue;
      const Range total = range_of(Op::Add, Kind::Number, first[i],
                                   range_of(Op::Mul, Kind::Number, *step, Range::wholes(0, turns)));
      if (is_exact(i, total) && !first[i].minus_zero)
        carried[i] = Range::wholes(std::max(carried[i].lo, total.lo), std::min(carried[i].hi, total.hi));
    }
    return turns;
  }

  // The range of `value - base`, if `value` is `base` with whole numbers added on every path.
  std::optional<Range> increment(Id value, Id base, int& budget) {
    if (value == base) return Range::of(0);
    const Inst& inst = fn_[value];
    if (--budget < 0 || value < base) return {};
    const auto plus = [](const std::optional<Range>& a, const Range& b, Op op = Op::Add) {
      return a && b.is_int32() ? std::optional(range_of(op, Kind::Number, *a, b)) : std::nullopt;
    };
    switch (inst.op) {
      case Op::Add:
        if (auto step = plus(increment(inst.args[1], base, budget), found_.used[value][0])) return step;
        [[fallthrough]];
      case Op::Sub: return plus(increment(inst.args[0], base, budget), found_.used[value][1], inst.op);
      case Op::Carried: {
        const Ids sources = sources_of(fn_, value);
        const auto inner = increment(sources[1], value, budget);
        if (!inner) return {};
        const Range total =
            range_of(Op::Mul, Kind::Number, *inner, Range::wholes(0, found_.turns[inst.owner]));
        return plus(increment(sources[0], base, budget), total);
      }
      case Op::Select:
      case Op::Result: {
        std::optional<Range> joined;
        for (const Id source :
             inst.op == Op::Select ? Ids{inst.args[1], inst.args[2]} : sources_of(fn_, value)) {
          const auto step = increment(source, base, budget);
          if (!step) return {};
          joined = joined ? join(*joined, *step) : *step;
        }
        return joined;
      }
      default: return {};
    }
  }

  Range transfer(const Inst& inst) {
    const Range a = now_[inst.args[0]];
    const Range b = now_[inst.args.back()];
    const Kind kind = fn_[inst.args[0]].type.kind;
    const auto rule = fn_.signature.is_double ? double_range_of : range_of;
    switch (inst.op) {
      case Op::Select: return transfer_select(inst);
      case Op::Splat:
      case Op::Extract: return a;
      case Op::Any: return a.is(0) ? a : Range::any(Kind::Bool);
      case Op::Ramp: return join(a, range_of(Op::Add, kind, a, Range::of((kLanes - 1.0) * inst.imm)));
      case Op::Pack: return join(join(a, b), join(now_[inst.args[1]], now_[inst.args[2]]));
      case Op::Above: return join(a, b);
      case Op::Stored: return Range::any(Kind::Number);
      case Op::Assume: return assumed_of(a);
      case Op::AssumeSmall:
        return {std::clamp(a.lo, -kExactFloat, kExactFloat), std::clamp(a.hi, -kExactFloat, kExactFloat),
                a.whole, false};
      case Op::LocalLoad:
        // An idle lane's elements may never have been written.
        return reads_ == Reads::Anywhere && inst.type.lanes > 1 ? Range::any(inst.type.kind)
                                                                : found_.locals[inst.imm];
      case Op::Cell:
        return join(range_of_input(fn_.recurrence.components[inst.imm], inst.type.kind), Range::of(0));
      case Op::Load:
      case Op::Read:
        if (reads_ == Reads::Anywhere && !is_surely_inside(inst)) break;
        return join(range_of_input(fn_.signature.inputs[inst.imm], inst.type.kind), Range::of(0));
      case Op::Mul:
        if (inst.args[0] != inst.args[1]) break;
        return rule(Op::Mul, kind, rule(Op::Abs, kind, a, a), rule(Op::Abs, kind, a, a));
      default: break;
    }
    return is_elementwise(inst.op) || inst.op == Op::Random ? rule(inst.op, kind, a, b)
                                                            : Range::any(inst.type.kind);
  }

  [[nodiscard]] bool is_surely_inside(const Inst& read) const {
    const Input& array = fn_.signature.inputs[read.imm];
    for (size_t axis = 0; axis < read.args.size(); ++axis) {
      if (!now_[read.args[axis]].is_whole_within(0, array.layout.shape[axis] - 1)) return false;
    }
    return !array.dynamic_shape;
  }

  Range transfer_select(const Inst& inst) {
    const Range condition = now_[inst.args[0]];
    std::array<Range, 2> sides;
    for (const size_t side : {0, 1}) {
      const size_t mark = now_.mark();
      // A vector's condition holds only in the lanes that take this side, so says nothing of the rest.
      if (inst.type.lanes == 1) now_.assume(inst.args[0], side == 0);
      sides[side] = now_[inst.args[1 + side]];
      now_.retract(mark);
    }
    return condition.is_constant() ? sides[condition.is(1) ? 0 : 1] : join(sides[0], sides[1]);
  }

  const Function& fn_;
  Reads reads_;
  Assumptions now_;
  Ranges found_;
  List stored_;
  int visits_ = 0;
};

}  // namespace

Ranges find_ranges(const Function& fn, Reads reads, const Supposing& supposing) {
  return RangeFinder(fn, reads, supposing).run();
}

}  // namespace lockstep::analysis
