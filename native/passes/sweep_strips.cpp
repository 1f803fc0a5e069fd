#include "passes/sweep_strips.h"

#include <algorithm>

#include "passes/address_memory.h"
#include "passes/observer.h"
#include "passes/positions.h"
#include "passes/split_edges.h"
#include "passes/sweeper.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// Each row up and each step back takes a register for every vector, so further cells are read from memory.
constexpr int kMostRowsInRegisters = 2;
constexpr int kMostStepsInRegisters = 6;

class StripSweeper : public Sweeper {
 public:
  StripSweeper(const Function& fn, int lanes, bool has_interior)
      : Sweeper(fn),
        lanes_(lanes),
        is_strip_(schedule.axis() == 0),
        rows_(is_strip_ ? lanes : 1),
        skew_(lanes == 1  ? 0
              : is_strip_ ? schedule.delay[1]
                          : 1),
        has_interior_(has_interior),
        is_kept_(recurrence.components.size()) {
    walk(fn, fn.body, [&](Id id) {
      if (fn[id].op != Op::Cell) return;
      const std::optional<Register> held = register_for(fn[id]);
      if (!held || held->rows_up > 0) is_kept_[fn[id].imm] = true;
      keeps_all_lanes_ |= !held || held->rows_up > 1;
      rows_up_ = std::max(rows_up_, held ? held->rows_up : 0);
      steps_back_ = std::max(steps_back_, held ? held->steps_back : 0);
    });
    out.signature.grid = {.size = {lanes, 1, 1}};
  }

 private:
  enum class Part : uint8_t { Edge, Interior };

  // What the lane `rows_up` above this one computed `steps_back` ago.
  struct Register {
    int rows_up;
    int steps_back;
  };

  [[nodiscard]] std::optional<Register> register_for(const Inst& read) const {
    const std::optional<Neighbour> neighbour = is_strip_ ? as_neighbour(read) : std::nullopt;
    if (!neighbour) return {};
    const Register held{-neighbour->dy, -neighbour->dx - skew_ * neighbour->dy};
    const bool is_near = held.rows_up >= 0 && held.rows_up <= (skew_ > 0 ? kMostRowsInRegisters : 0) &&
                         held.steps_back >= 1 && held.steps_back <= kMostStepsInRegisters;
    return is_near ? std::optional(held) : std::nullopt;
  }

  // The state of a loop is lane 0's column, and then every register. Those that nothing reads are dead code.
  Id& register_in(Ids& state, size_t component, Register held) const {
    return state[1 + (component * (rows_up_ + 1) + held.rows_up) * steps_back_ + held.steps_back - 1];
  }

  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    const auto [across, down] = find_margins(old);
    const int margin = std::max(across, 1);
    const Value tile{b.begin_loop({b.emit(Op::Invocation, kInt, {}, 2)})[0]};
    b.break_if((tile >= Value{b.emit(Op::Invocation, kInt, {}, 3)}).id);
    const Value tiles_in_plane = apply(Op::QuotU, size[1] + (rows_ - 1), rows_);
    top_ = apply(Op::RemU, tile, tiles_in_plane) * rows_;
    plane_ = old.signature.grid.rank == 3 ? apply(Op::QuotU, tile, tiles_in_plane) : Value{b.integer(0)};

    // Two turns of this loop share one copy of the code for the edges: the left, and then the right.
    Ids state = first_state();
    state.push_back(b.integer(margin));
    state = b.begin_loop(state);
    const Value end_of_edge{state.back()};
    state.pop_back();
    state = run_until(end_of_edge, state, Part::Edge);
    const Value column{state[0]};
    b.break_if((column >= size[0]).id);
    if (has_interior_) {
      Value is_inside = column >= margin && is_row_inside(1, top_, rows_, down);
      if (recurrence.is_folded && schedule.axis() != 0)
        is_inside = is_inside && is_row_inside(schedule.axis(), schedule.axis() == 1 ? top_ : plane_, 1, 1);
      b.begin_if(is_inside.id);
      const Value end = size[0] - (margin + skew_ * (lanes_ - 1));
      b.begin_else(run_until(end, state, Part::Interior));
      state = b.end_if(state);
    }
    state.push_back(size[0].id);
    b.end_loop(state);

    b.end_loop({(tile + 1).id});
    return {};
  }

  Value is_row_inside(int axis, Value first, int count, int margin) {
    const Value is_past_start = first >= margin;
    return is_past_start && first <= size[axis] - (count + margin);
  }

  // A strip starts early enough for its top lane to have been handed the cells above it.
  Ids first_state() {
    Ids state = {b.integer(is_strip_ ? -skew_ * (lanes_ - 1 + rows_up_) : 0)};
    for (const Input& component : recurrence.components) {
      state.resize(state.size() + static_cast<size_t>(rows_up_ + 1) * steps_back_,
                   b.constant(is_integer(component.layout.format) ? kInt : kFloat, 0));
    }
    return state;
  }

  void write(const Ids& yields, Value is_wanted) {
    for (const auto& [output, position, value] : writes_of(yields))
      store(Value{b.param(kInt, {Param::Source::OutputAddress, output})}, position, value, is_wanted);
  }

  Ids run_until(Value end, const Ids& first, Part part) {
    const bool is_edge = part == Part::Edge;
    state_ = b.begin_loop(first);
    const Value column{state_[0]};
    b.break_if((column >= end).id, state_);
    hand_down(column);

    const Value lane{lanes_ == 1 ? b.integer(0) : b.emit(Op::Thread, kInt)};
    const Place place = place_of(column, lane);
    const Value is_wanted = is_edge ? is_cell(place) : Value{b.boolean(true)};
    const Outcome outcome = is_edge ? compute_if(is_wanted, place) : compute(place);
    if (!recurrence.is_folded) {
      write(outcome.yields, is_wanted);
    } else if (is_edge) {
      const Value is_due = is_wanted && is_last_in_lane();
      b.begin_if(b.op(Op::Any, is_due.id));
      write(outcome.yields, is_due);
      b.end_if();
    }

    const Place kept = keeps_all_lanes_ ? place : place_of(column, {b.integer(0)});
    Ids next = state_;
    next[0] = (column + (is_strip_ ? 1 : lanes_)).id;
    for (size_t component = 0; component < is_kept_.size(); ++component) {
      const Value value{outcome.components[component]};
      if (is_kept_[component])
        store(history(), position(kept, component), value, is_edge ? is_cell(kept) : is_wanted);
      register_in(next, component, {0, 1}) = value.id;
      for (int up = 0; up <= rows_up_; ++up) {
        for (int back = 2; back <= steps_back_; ++back)
          register_in(next, component, {up, back}) = register_in(state_, component, {up, back - 1});
      }
    }
    return b.end_loop(next);
  }

  // Each lane takes the last step's values from the lane above it, and the top one from the history.
  void hand_down(Value column) {
    for (size_t component = 0; component < is_kept_.size(); ++component) {
      for (int up = 1; up <= rows_up_; ++up) {
        const Id below = register_in(state_, component, {up - 1, 1});
        // As a Read, whose address needs no clamp where ranges show that. It is never of this strip.
        const Ids source = indices_of(place_of(column - 1, {b.integer(lanes_ - 1 + up)}), component);
        const Id entering = b.emit(Op::Read, b.type_of(below), source, history_input());
        register_in(state_, component, {up, 1}) = b.emit(Op::Above, b.type_of(below), {below, entering});
      }
    }
  }

  Place place_of(Value column, Value lane) {
    const Value x = column + lane * skew_;
    return {x, is_strip_ ? top_ + (lanes_ - 1) - lane : top_, plane_};
  }

  Value is_cell(const Place& place) {
    const Value has_started = place[0] >= 0;
    const Value is_in_row = has_started && place[0] < size[0];
    return is_in_row && place[1] < size[1];
  }

  Value history() { return {b.param(kInt, {Param::Source::InputAddress, history_input()})}; }

  Ids indices_of(const Place& place, size_t component) {
    const History& kept = recurrence.history;
    const Value plane = place[2] & (kept.kept[0] - 1);
    const Value row = (place[1] & (kept.kept[1] - 1)) * kept.components + static_cast<double>(component);
    return {plane.id, row.id, place[0].id};
  }

  Value position(const Place& place, size_t component) {
    return position_of(b, history_input(), indices_of(place, component));
  }

  Value load(const Place& place, size_t component, Type type) {
    const Value bytes = position(place, component) * bytes_of(type.kind);
    return {b.emit(Op::MemLoad, type, {(history() + bytes).id})};
  }

  // What is not wanted is discarded, which spares a branch for each lane.
  void store(Value buffer, Value position, Value value, Value is_wanted) {
    const Value address = buffer + position * bytes_of(value.type().kind);
    b.emit(Op::MemStore, kVoid, {select(is_wanted, address, kDiscardAddress).id, value.id});
  }

  Value recall(const Inst& read, const Place& offset) override {
    const std::optional<Register> held = register_for(read);
    return held ? Value{register_in(state_, read.imm, *held)} : load(moved_by(offset), read.imm, read.type);
  }

  int lanes_;
  bool is_strip_;
  int rows_;
  int skew_;  // the columns from one lane to the next
  bool has_interior_;
  std::vector<bool> is_kept_;  // in the history, for each component
  bool keeps_all_lanes_ = false;
  int rows_up_ = 0;
  int steps_back_ = 1;
  Value top_;
  Value plane_;
  Ids state_;
};

}  // namespace

void sweep_strips(Function& fn, int lanes, bool has_interior) {
  LOCKSTEP_PASS(fn);
  fn = StripSweeper(fn, lanes, has_interior).run();
}

}  // namespace lockstep::passes
