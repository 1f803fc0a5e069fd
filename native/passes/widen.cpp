#include "passes/widen.h"

#include <algorithm>
#include <utility>

#include "analysis/variation.h"
#include "ir/builder.h"
#include "passes/observer.h"
#include "passes/positions.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::Variation;

class Widener {
 public:
  Widener(const Function& fn, Tile tile)
      : old_(fn),
        b_(out_),
        vectors_(tile.width / kLanes),
        copies_(vectors_ * tile.rows),
        variation_(analysis::find_variation(fn, analysis::find_ranges(fn), tile)),
        values_(static_cast<size_t>(fn.size()) * copies_, kNone) {
    static_cast<Interface&>(out_) = fn;
    out_.tile = tile;
    for (int copy = 1; copy < copies_; ++copy)
      out_.locals.insert(out_.locals.end(), fn.locals.begin(), fn.locals.end());
  }

  Function run() {
    for (Id id = 0; id < old_.size(); ++id) {
      for (int copy = 0; copy < copies_ && is_leaf(old_[id].op); ++copy) at(id, copy) = leaf(old_[id], copy);
    }
    widen_block(old_.body);
    Ids yields;
    for (const Id id : old_.body.yields) {
      for (int copy = 0; copy < copies_; ++copy) yields.push_back(as_vector(at(id, copy)));
    }
    b_.finish(yields);
    return std::move(out_);
  }

 private:
  Id& at(Id id, int copy) { return values_[static_cast<size_t>(id) * copies_ + copy]; }

  [[nodiscard]] int local_of(const Inst& access, int copy) const {
    return copy * static_cast<int>(old_.locals.size()) + access.imm;
  }

  Id as_vector(Id value) {
    return b_.type_of(value).lanes > 1 ? value
                                       : b_.emit(Op::Splat, {b_.type_of(value).kind, kLanes}, {value});
  }

  // A value with a constant step along x is known by its first lane.
  Id from_first_lane(Id first, int step) {
    return step == 0 ? first : b_.emit(Op::Ramp, {Kind::Int, kLanes}, {first}, step);
  }

  Id leaf(const Inst& inst, int copy) {
    if (inst.op == Op::Const) return b_.constant(inst.type, inst.value);
    // A function that yields nothing is a whole sweep, and its grid is the one tile.
    const bool is_first_lane = inst.op == Op::Thread && old_.body.yields.empty();
    const Id value = is_first_lane ? b_.integer(0) : b_.emit(inst.op, inst.type, {}, inst.imm);
    if (inst.op != Op::Thread || inst.imm == 2) return value;
    const int offset = inst.imm == 0 ? copy % vectors_ * kLanes : copy / vectors_;
    return from_first_lane(b_.op(Op::Add, value, b_.integer(offset)), inst.imm == 0 ? 1 : 0);
  }

  // Straight code goes a row at a time, so that few of its temporaries are alive at once. A row's vectors go
  // in step: they use what they share at the same time, and one's latency hides behind the others.
  void widen_block(const Block& block) {
    const auto joins_copies = [&](Id id) {
      return !is_pure(old_[id].op) || old_[id].op == Op::Any || old_[id].op == Op::Above;
    };
    for (auto first = block.insts.begin(); first != block.insts.end();) {
      const auto end = std::find_if(first, block.insts.end(), joins_copies);
      for (int row = 0; row < copies_; row += vectors_) {
        for (const Id id : std::span(first, end)) {
          for (int copy = row; copy < row + vectors_; ++copy) at(id, copy) = widen_pure(id, copy);
        }
      }
      if (end == block.insts.end()) break;
      widen_joined(*end);
      first = end + 1;
    }
  }

  Id widen_pure(Id id, int copy) {
    const Inst& inst = old_[id];
    b_.span = inst.span;
    const int step = variation_[id].step[0];
    Ids args;
    for (const Id arg : inst.args) {
      const Id value = at(arg, copy);
      const bool is_scalar_condition = inst.op == Op::Select && args.empty();
      args.push_back(step != Variation::kVarying ? b_.extract(value, 0)
                     : is_scalar_condition       ? value
                                                 : as_vector(value));
    }
    if (step == Variation::kVarying) return b_.emit(inst.op, {inst.type.kind, kLanes}, args, inst.imm);
    if (analysis::compares_in_step(old_, variation_, id))
      args = {b_.op(Op::Sub, args[0], args[1]), b_.integer(0)};
    return from_first_lane(b_.emit(inst.op, inst.type, args, inst.imm), step);
  }

  void widen_joined(Id id) {
    const Inst& inst = old_[id];
    b_.span = inst.span;
    switch (inst.op) {
      case Op::Any: std::fill_n(&at(id, 0), copies_, b_.op(Op::Any, joined(inst.args[0]))); break;
      case Op::Above:
        for (int copy = 0; copy < copies_; ++copy) {
          const Value own{at(inst.args[0], copy)};
          const Value after{copy + 1 < copies_ ? at(inst.args[0], copy + 1) : at(inst.args[1], 0)};
          at(id, copy) = pack_lanes(kLanes, [&](int lane) {
                           return lane + 1 < kLanes ? lane_of(own, lane + 1) : lane_of(after, 0);
                         }).id;
        }
        break;
      case Op::LocalLoad:
        for (int copy = 0; copy < copies_; ++copy)
          at(id, copy) =
              b_.emit(inst.op, {inst.type.kind, kLanes}, {at(inst.args[0], copy)}, local_of(inst, copy));
        break;
      case Op::LocalStore:
        for (int copy = 0; copy < copies_; ++copy)
          b_.store_local(local_of(inst, copy), as_vector(at(inst.args[1], copy)), at(inst.args[0], copy));
        break;
      case Op::MemStore:
        for (int copy = 0; copy < copies_; ++copy) {
          if (stands_for(inst.args[0], copy) == copy)
            b_.emit(inst.op, kVoid, {at(inst.args[0], copy), as_vector(at(inst.args[1], copy))}, inst.imm);
        }
        break;
      case Op::If:
        b_.begin_if(at(inst.args[0], 0));
        widen_block(inst.blocks[0]);
        b_.begin_else(send(inst.blocks[0].yields, inst.results));
        widen_block(inst.blocks[1]);
        receive(inst.results, b_.end_if(send(inst.blocks[1].yields, inst.results)));
        break;
      case Op::Loop: {
        const Id outer = std::exchange(loop_, id);
        receive(inst.carried, b_.begin_loop(send(inst.args, inst.carried)));
        widen_block(inst.blocks[0]);
        receive(inst.results, b_.end_loop(send(inst.blocks[0].yields, inst.carried)));
        loop_ = outer;
        break;
      }
      default: b_.break_if(at(inst.args[0], 0), send(std::span(inst.args).subspan(1), old_[loop_].results));
    }
  }

  // One Bool or one vector, which holds somewhere if `condition` holds in any cell.
  Id joined(Id condition) {
    if (const Id corners = at_corners(condition); corners != kNone) return corners;
    Id any = b_.boolean(false);
    for (int copy = 0; copy < copies_; ++copy) {
      if (stands_for(condition, copy) == copy) any = b_.op(Op::Or, any, at(condition, copy));
    }
    return any;
  }

  // Whether a tile reaches past a limit on its coordinates is decided by its first or its last cell.
  Id at_corners(Id condition) {
    const Inst& test = old_[condition];
    if (test.op == Op::Or) {
      const Id first = at_corners(test.args[0]);
      const Id second = at_corners(test.args[1]);
      return first == kNone || second == kNone ? kNone : b_.op(Op::Or, first, second);
    }
    if (test.op != Op::Less && test.op != Op::LessEqual) return kNone;
    const auto is_pair = [&](Op left, Op right) {
      return old_[test.args[0]].op == left && old_[test.args[1]].op == right;
    };
    if (!is_pair(Op::Thread, Op::Const) && !is_pair(Op::Const, Op::Thread)) return kNone;
    const Id least = b_.extract(at(test.args[0], 0), 0);
    return b_.op(test.op, least, b_.extract(at(test.args[1], copies_ - 1), kLanes - 1));
  }

  // The first copy in which `id` has the value that it has in `copy`.
  [[nodiscard]] int stands_for(Id id, int copy) const {
    const auto& step = variation_[id].step;
    return (step[0] == 0 ? 0 : copy % vectors_) + (step[1] == 0 ? 0 : copy - copy % vectors_);
  }

  // Across the end of a block go only the copies that differ, and of a ramp only its first lane.
  Ids send(std::span<const Id> values, const Ids& receivers) {
    Ids sent;
    for (size_t i = 0; i < receivers.size(); ++i) {
      const bool is_vector = variation_[receivers[i]].step[0] == Variation::kVarying;
      for (int copy = 0; copy < copies_; ++copy) {
        if (stands_for(receivers[i], copy) != copy) continue;
        sent.push_back(is_vector ? as_vector(at(values[i], copy)) : b_.extract(at(values[i], copy), 0));
      }
    }
    return sent;
  }

  void receive(const Ids& receivers, const Ids& sent) {
    auto next = sent.begin();
    for (const Id id : receivers) {
      const int step = variation_[id].step[0];
      for (int copy = 0; copy < copies_; ++copy) {
        const int first = stands_for(id, copy);
        at(id, copy) =
            first != copy ? at(id, first) : from_first_lane(*next++, step == Variation::kVarying ? 0 : step);
      }
    }
  }

  const Function& old_;
  Function out_;
  Builder b_;
  int vectors_;
  int copies_;
  std::vector<Variation> variation_;
  Ids values_;
  Id loop_ = kNone;
};

}  // namespace

void widen(Function& fn, Tile tile) {
  LOCKSTEP_PASS(fn);
  fn = Widener(fn, tile).run();
}

}  // namespace lockstep::passes
