#include "passes/sweep_draws.h"

#include "passes/observer.h"
#include "passes/sweeper.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class HistoryReader : public Sweeper {
 public:
  HistoryReader(const Function& fn, const Grid& grid) : Sweeper(fn) { out.signature.grid = grid; }

 protected:
  Value thread(int axis) {
    return {axis < out.signature.grid.rank ? b.emit(Op::Thread, kInt, {}, axis) : b.integer(0)};
  }

  Value read(const Ids& indices) {
    const bool holds_ints = is_integer(old.signature.inputs[history_input()].layout.format);
    return {b.emit(Op::Read, holds_ints ? kInt : kFloat, indices, history_input())};
  }

  Value recall(const Inst& cell, const Place& offset) override {
    const Value earlier = step + step_of(offset);
    return read(history_indices(earlier, moved_by(offset), cell.imm));
  }

  Value step;
};

class StepDrawer : public HistoryReader {
 public:
  using HistoryReader::HistoryReader;

 private:
  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    out.outputs = {{}};
    step = given(SweepInput::Step);
    const int count = recurrence.history.components;
    const Value lane = thread(0);
    const Value row = thread(1);
    const Value slot = thread(2);
    const Value kept = read({slot.id, row.id, lane.id});
    const Place place = place_at(step, lane, apply(Op::QuotU, row, count));

    b.begin_if(equal(slot, Value{history_indices(step, place, 0)[0]}).id);
    b.begin_if(is_in_grid(place).id);
    const Ids components = compute(place).components;
    Value chosen{components[0]};
    for (int i = 1; i < count; ++i)
      chosen = select(equal(apply(Op::RemU, row, count), i), Value{components[i]}, chosen);
    b.begin_else({chosen.id});
    b.begin_else(b.end_if({kept.id}));
    return b.end_if({kept.id});
  }
};

class OutputDrawer : public HistoryReader {
 public:
  using HistoryReader::HistoryReader;

 private:
  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    Place place = {thread(0), thread(1), thread(2)};
    if (recurrence.is_folded) {
      place = place_at({b.integer(0)}, place[0], place[1]);
      place[schedule.axis()] = size[schedule.axis()] - 1;
    }
    step = step_of(place);
    return compute(place).yields;
  }

  // A yield comes after every Remember, so it is now the history's value, and its own code is dead.
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op == Op::Remember && !is_leaf(old[inst.args[0]].op))
      map(inst.args[0], read(history_indices(step, here, inst.imm)).id);
    return Sweeper::rewrite(id);
  }
};

}  // namespace

void draw_step(Function& fn, const Grid& grid) {
  LOCKSTEP_PASS(fn);
  fn = StepDrawer(fn, grid).run();
}

void draw_outputs(Function& fn, const Grid& grid) {
  LOCKSTEP_PASS(fn);
  fn = OutputDrawer(fn, grid).run();
}

}  // namespace lockstep::passes
