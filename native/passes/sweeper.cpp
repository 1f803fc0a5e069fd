#include "passes/sweeper.h"

namespace lockstep::passes {

using namespace ir;

// A routine's own grid may be that of a history or of a fold, so the user's comes as scalars.
Sweeper::Sweeper(const Function& fn)
    : Rewriter(fn),
      recurrence(fn.recurrence),
      schedule(fn.recurrence.schedule),
      components_(fn.recurrence.components.size(), kNone) {
  const Grid& grid = fn.signature.grid;
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_given = grid.dynamic && axis < grid.rank;
    size[axis] = is_given ? given(static_cast<SweepInput>(static_cast<int>(SweepInput::Width) + axis))
                          : Value{b.integer(grid.size[axis])};
  }
  out.largest_size = kMaxElements;
}

Id Sweeper::rewrite(Id id) {
  const Inst& inst = old[id];
  if (inst.op == Op::Cell)
    return recall(inst, {value(inst.args[0]), value(inst.args[1]), value(inst.args[2])}).id;
  if (inst.op == Op::Remember) {
    components_[inst.imm] = mapped(inst.args[0]);
    return kNone;
  }
  if (inst.op != Op::Param || old.params[inst.imm].source != Param::Source::GridSize) return copy(id);
  const int input = history_input() + static_cast<int>(SweepInput::Width) + old.params[inst.imm].axis;
  return b.param(inst.type, {Param::Source::Scalar, input});
}

Sweeper::Outcome Sweeper::compute(const Place& place) {
  here = place;
  for (int axis = 0; axis < 3; ++axis) map_leaves(Op::Thread, axis, place[axis].id);
  Outcome outcome{Rewriter::rewrite_block(old.body), components_};
  // A function that outgrew its limit skipped them, and will be thrown away.
  for (Id& component : outcome.components) component = is_full() ? b.integer(0) : component;
  return outcome;
}

Sweeper::Outcome Sweeper::compute_if(Value is_wanted, const Place& place) {
  b.begin_if(is_wanted.id);
  auto [all, components] = compute(place);
  const auto yields = std::ssize(all);
  all.insert(all.end(), components.begin(), components.end());
  b.begin_else(all);
  for (Id& id : all) id = b.constant(b.type_of(id), 0);
  all = b.end_if(all);
  return {{all.begin(), all.begin() + yields}, {all.begin() + yields, all.end()}};
}

Sweeper::Place Sweeper::moved_by(const Place& offset) {
  return {here[0] + offset[0], here[1] + offset[1], here[2] + offset[2]};
}

std::optional<Sweeper::Neighbour> Sweeper::as_neighbour(const Inst& read) const {
  for (const Id offset : read.args) {
    if (old[offset].op != Op::Const || std::abs(old[offset].value) > kMaxElements / 64.0) return {};
  }
  if (old[read.args[2]].value != 0) return {};
  return Neighbour{static_cast<int>(old[read.args[0]].value), static_cast<int>(old[read.args[1]].value)};
}

Value Sweeper::given(SweepInput input) {
  return {b.param(kInt, {Param::Source::Scalar, history_input() + static_cast<int>(input)})};
}

Value Sweeper::step_of(const Place& place) {
  const auto delay = schedule.timing(size, Value{b.integer(1)});
  Value step{b.integer(0)};
  for (int axis = 0; axis < 3; ++axis) step = step + place[axis] * delay[axis];
  return step;
}

Sweeper::Place Sweeper::place_at(Value step, Value inner_lane, Value outer_lane) {
  Place place;
  place[schedule.axis()] = {b.integer(0)};
  place[schedule.lane_axes()[0]] = inner_lane;
  place[schedule.lane_axes()[1]] = outer_lane;
  place[schedule.axis()] = step - step_of(place);
  return place;
}

Value Sweeper::is_in_grid(const Place& place) {
  Value holds = place[schedule.axis()] >= 0;
  for (int axis = 0; axis < 3; ++axis) holds = holds && place[axis] < size[axis];
  return holds;
}

Ids Sweeper::history_indices(Value step, const Place& place, int component) {
  const auto [outer, middle, inner] = recurrence.history.axes;
  const Value slot = apply(Op::RemU, step, min(size[outer], recurrence.history.kept[0]));
  const Value row = place[middle] * recurrence.history.components + component;
  return {slot.id, row.id, place[inner].id};
}

std::vector<Sweeper::Write> Sweeper::writes_of(const Ids& yields) {
  const auto [inner, outer] = schedule.lane_axes();
  const Value width = size[recurrence.is_folded ? inner : 0];
  const Value column = here[recurrence.is_folded ? inner : 0];
  const Value row = recurrence.is_folded ? here[outer] : here[2] * size[1] + here[1];
  std::vector<Write> writes;
  for (int output = 0; output < std::ssize(old.outputs); ++output) {
    const int components = old.outputs[output].components;
    const Value pitch =
        components > 1 || old.outputs[output].is_dense ? width : (width + (kLanes - 1)) & -kLanes;
    const Value first = (row * pitch + column) * (components > 1 ? kLanes : 1);
    for (int i = 0; i < components; ++i) writes.push_back({output, first + i, {yields[writes.size()]}});
  }
  return writes;
}

Value Sweeper::is_last_in_lane() { return equal(here[schedule.axis()], size[schedule.axis()] - 1); }

}  // namespace lockstep::passes
