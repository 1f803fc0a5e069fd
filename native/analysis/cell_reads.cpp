#include "analysis/cell_reads.h"

#include <algorithm>
#include <cmath>

#include "analysis/counted_loop.h"
#include "ir/flow.h"

namespace lockstep::analysis {
namespace {

using namespace ir;

constexpr int kStepsForAnOffset = 200;

Distances distances_of(const Range& range) {
  const auto finite = [](double bound) { return std::clamp(bound, -kUnbounded, kUnbounded); };
  return {std::floor(finite(range.lo)), std::ceil(finite(range.hi))};
}

Distances operator+(const Distances& a, const Distances& b) { return {a.lo + b.lo, a.hi + b.hi}; }
Distances operator-(const Distances& a, const Distances& b) { return {a.lo - b.hi, a.hi - b.lo}; }
Distances both(const Distances& a, const Distances& b) {
  return {std::max(a.lo, b.lo), std::min(a.hi, b.hi)};
}
Distances either(const Distances& a, const Distances& b) {
  return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)};
}

class ReadFinder {
 public:
  ReadFinder(const Function& fn, const Ranges& ranges) : fn_(fn), ranges_(ranges) {}

  std::vector<CellRead> run() {
    visit(fn_.body);
    return std::move(reads_);
  }

 private:
  // A test on the way here showed that `low + gap <= high`.
  struct Order {
    Id low;
    Id high;
    int gap;
  };

  void visit(const Block& block, Id condition = kNone, bool holds = false) {
    const size_t known = orders_.size();
    if (condition != kNone) learn(condition, holds);
    for (const Id id : block.insts) {
      const Inst& inst = fn_[id];
      if (inst.op == Op::Cell) reads_.push_back({id, {offset(id, 0), offset(id, 1), offset(id, 2)}});
      if (inst.op == Op::BreakIf) learn(inst.args[0], false);
      for (const int side : {0, 1})
        visit(inst.blocks[side], inst.op == Op::If ? inst.args[0] : kNone, side == 0);
    }
    orders_.resize(known);
  }

  void learn(Id condition, bool holds) {
    const Inst& test = fn_[condition];
    if (test.op == Op::Not) return learn(test.args[0], !holds);
    if (test.op != Op::Less && test.op != Op::LessEqual) return;
    const Id low = test.args[holds ? 0 : 1];
    const Id high = test.args[holds ? 1 : 0];
    if (ranges_[low].is_whole_within(-kUnbounded, kUnbounded) &&
        ranges_[high].is_whole_within(-kUnbounded, kUnbounded))
      orders_.push_back({low, high, holds == (test.op == Op::Less) ? 1 : 0});
  }

  Distances offset(Id read, int axis) {
    const Distances by_range = distances_of(ranges_.operand(read, axis));
    const Inst& difference = fn_[fn_[read].args[axis]];
    if (difference.op != Op::Sub || fn_[difference.args[1]].op != Op::Thread ||
        fn_[difference.args[1]].imm != axis)
      return by_range;
    thread_ = difference.args[1];
    steps_left_ = kStepsForAnOffset;
    return both(by_range, from_thread(difference.args[0]));
  }

  // What `value - thread_` can be.
  Distances from_thread(Id value) {
    if (value == thread_) return {};
    Distances found = distances_of(ranges_[value]) - distances_of(ranges_[thread_]);
    if (--steps_left_ < 0 || fn_[value].op == Op::Const) return found;
    for (const auto [low, high, gap] : orders_) {
      if (low == value) found.hi = std::min(found.hi, from_thread(high).hi - gap);
      if (high == value) found.lo = std::max(found.lo, from_thread(low).lo + gap);
    }
    return both(found, by_definition(value));
  }

  Distances by_definition(Id value) {
    const Inst& inst = fn_[value];
    const auto moved = [&](size_t arg) { return from_thread(inst.args[arg]); };
    const auto amount = [&](size_t arg) { return distances_of(ranges_.operand(value, arg)); };
    Distances found{-kUnbounded, kUnbounded};
    switch (inst.op) {
      case Op::Add: found = moved(0) + amount(1); return both(found, moved(1) + amount(0));
      case Op::Sub: return moved(0) - amount(1);
      case Op::Floor:
      case Op::Ceil:
      case Op::Round:
      case Op::Trunc: return moved(0);
      case Op::Min:
      case Op::Max: {
        const Distances first = moved(0);
        const Distances second = moved(1);
        const Distances wide = either(first, second);
        const Distances narrow = both(first, second);
        return inst.op == Op::Min ? Distances{wide.lo, narrow.hi} : Distances{narrow.lo, wide.hi};
      }
      case Op::Select: found = moved(1); return either(found, moved(2));
      case Op::Result:
        found = {kUnbounded, -kUnbounded};
        for (const Id source : sources_of(fn_, value)) found = either(found, from_thread(source));
        return found;
      case Op::Carried: {
        const Ids sources = sources_of(fn_, value);
        const Sum next = split_sum(fn_, sources[1]);
        if (next.base == value && next.constant >= 0) found.lo = from_thread(sources[0]).lo;
        if (next.base == value && next.constant <= 0) found.hi = from_thread(sources[0]).hi;
        return found;
      }
      default: return found;
    }
  }

  const Function& fn_;
  const Ranges& ranges_;
  std::vector<Order> orders_;
  std::vector<CellRead> reads_;
  Id thread_ = kNone;
  int steps_left_ = 0;
};

}  // namespace

std::vector<CellRead> find_cell_reads(const Function& fn, const Ranges& ranges) {
  return ReadFinder(fn, ranges).run();
}

}  // namespace lockstep::analysis
