#include "passes/sweep_workgroups.h"

#include <algorithm>

#include "passes/observer.h"
#include "passes/positions.h"
#include "passes/sweeper.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// Half of the 16 KiB of workgroup memory that every device has.
constexpr int kMostSharedWords = 2048;

// This step's and the three before it, in a ring.
constexpr int kSharedSteps = 4;

class WorkgroupSweeper : public Sweeper {
 public:
  WorkgroupSweeper(const Function& fn, Exchange exchange)
      : Sweeper(fn),
        exchange_(exchange),
        lanes_(fn.workgroup.columns),
        is_read_(recurrence.components.size()),
        shared_(recurrence.components.size(), kNone) {
    shares_ = exchange == Exchange::Shared && std::ssize(shared_) * kSharedSteps * lanes_ <= kMostSharedWords;
    walk(fn, fn.body, [&](Id id) {
      const Inst& read = fn[id];
      if (read.op != Op::Cell) return;
      is_read_[read.imm] = true;
      if (!shared_steps_back(read)) {
        reads_history_ = true;
      } else if (shared_[read.imm] == kNone) {
        shared_[read.imm] = b.add_local(read.type.kind, kSharedSteps * lanes_);
        out.locals.back().is_shared = true;
      }
    });
  }

 private:
  [[nodiscard]] std::optional<int> shared_steps_back(const Inst& read) const {
    const std::optional<Neighbour> neighbour = shares_ ? as_neighbour(read) : std::nullopt;
    if (!neighbour) return {};
    const int steps = -neighbour->dx * schedule.delay[0] - neighbour->dy * schedule.delay[1];
    return steps >= 1 && steps < kSharedSteps ? std::optional(steps) : std::nullopt;
  }

  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    const Value lane{b.emit(Op::Invocation, kInt, {}, 0)};
    const Value first_step =
        given(SweepInput::Step) - apply(Op::QuotU, lane, lanes_) * given(SweepInput::Lag);
    within_ = lane & (lanes_ - 1);

    turn_ = {b.begin_loop({b.integer(0)})[0]};
    step_ = first_step + turn_;
    const Place place = place_at(step_, lane, {b.emit(Op::Invocation, kInt, {}, 1)});
    // The history is read only in this branch, from which no later pass takes a load to before a barrier.
    b.begin_if(is_in_grid(place).id);
    const Outcome outcome = compute(place);
    remember(outcome.components);
    if (old.yields_status) report(std::span(outcome.yields).last(2));
    if (recurrence.is_folded) b.begin_if(is_last_in_lane().id);
    for (const auto& [output, position, value] : writes_of(outcome.yields))
      b.emit(Op::BufferStore, kVoid, {position.id, value.id}, output);
    if (recurrence.is_folded) b.end_if();
    b.end_if();

    const Value next = turn_ + 1;
    b.break_if((next >= given(SweepInput::Steps)).id);
    if (exchange_ != Exchange::None) b.emit(Op::Barrier, kVoid, {}, reads_history_ ? 1 : 0);
    b.end_loop({next.id});
    return {};
  }

  // Components may differ in kind, so the history has their bits.
  void remember(const Ids& components) {
    for (int i = 0; i < std::ssize(components); ++i) {
      if (!is_read_[i]) continue;
      const Value value{components[i]};
      const Id position = position_of(b, history_input(), history_indices(step_, here, i)).id;
      const Value bits = value.type() == kInt ? value : apply(Op::FloatBits, value);
      b.emit(Op::InputStore, kVoid, {position, bits.id}, history_input());
      if (shared_[i] != kNone) b.store_local(shared_[i], value.id, shared_index(turn_, within_));
    }
  }

  void report(std::span<const Id> status) {
    const Value site{status[0]};
    b.begin_if((site > 0).id);
    const Value cell = (here[2] * size[1] + here[1]) * size[0] + here[0];
    b.emit(Op::Report, kVoid, {cell.id, to_int(site).id, status[1]});
    b.end_if();
  }

  [[nodiscard]] Id shared_index(Value turn, Value lane) const {
    return ((turn & (kSharedSteps - 1)) * lanes_ + lane).id;
  }

  Value recall(const Inst& read, const Place& offset) override {
    const std::optional<int> steps_back = shared_steps_back(read);
    if (!steps_back) return from_history(read, offset);
    const Value lane = within_ + offset[schedule.lane_axes()[0]];
    const Value is_in_workgroup = apply(Op::LessU, lane, lanes_);
    b.begin_if((is_in_workgroup && turn_ >= *steps_back).id);
    b.begin_else({b.load_local(shared_[read.imm], shared_index(turn_ - *steps_back, lane))});
    return {b.end_if({from_history(read, offset).id})[0]};
  }

  Value from_history(const Inst& read, const Place& offset) {
    const Value step = step_ + step_of(offset);
    const Value position = position_of(b, history_input(), history_indices(step, moved_by(offset), read.imm));
    const Value bits{b.emit(Op::BufferLoad, kInt, {position.id}, history_input())};
    return read.type == kInt ? bits : apply(Op::BitsFloat, bits);
  }

  Exchange exchange_;
  int lanes_;
  bool shares_ = false;
  bool reads_history_ = false;  // for cells of this block too
  std::vector<bool> is_read_;   // for each component
  std::vector<int> shared_;     // likewise, its local
  Value within_;                // the lane's number in its workgroup
  Value turn_;
  Value step_;
};

}  // namespace

void sweep_workgroups(Function& fn, Exchange exchange) {
  LOCKSTEP_PASS(fn);
  fn = WorkgroupSweeper(fn, exchange).run();
}

}  // namespace lockstep::passes
