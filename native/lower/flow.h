#pragma once

#include "ir/builder.h"
#include "lower/callback.h"
#include "lower/copy_check.h"
#include "lower/notes.h"
#include "lower/sizes.h"

namespace lockstep::lower {

/// The end of a statement or call, to which `break`, `continue` or `return` may jump.
struct Target {
  Note* note = nullptr;
  Id scope = ir::kNone;  ///< none while every jump to it is unconditional
  int depth = 0;
  int label = 0;
  bool reached = false;
  bool is_unrolled_loop = false;
};

enum class Unroll : uint8_t { Never, IfNoted, Always };

/// Writes control flow, and knows which earlier code is sure to have run.
/// A region is a block of the IR: a side of a branch, a loop, or a Scope.
class Flow {
 public:
  Flow(ir::Builder& builder, Notes& notes, Sizes& sizes) : b_(builder), notes_(notes), sizes_(sizes) {}

  /// Only the side taken is lowered if `condition` is a constant.
  void branch(Id condition, Action then, Action otherwise);
  void when(Id condition, Action then);

  /// Repeats `turn` until it jumps to the target that it is given.
  void loop(Note& site, Unroll policy, Callback<void(Target&)> turn);
  void leave_unless(Id condition, Target& loop);

  void with_target(Note& site, Callback<void(Target&)> body);
  void jump(Target& target);

  /// After a jump nothing runs, and nothing may be lowered, until the region or target ends.
  [[nodiscard]] bool is_reachable() const { return reachable_; }
  void resume() { reachable_ = true; }
  void abandon() { reachable_ = false; }

  /// To be called where the kernel's own code is lowered, so that the branches which lowering adds
  /// beneath it do not count against the limit.
  void check_nesting() const;

  Moment now() { return {depth(), ++clock_}; }

  /// Whether the code at `moment` has run whenever the present code runs, so that its values are visible.
  [[nodiscard]] bool dominates(Moment moment) const;

  /// Whether the present code also runs exactly once for each time that `moment` does.
  [[nodiscard]] bool is_in_step_with(Moment moment) const {
    return moment.depth == depth() && dominates(moment);
  }

  /// The enclosing loops that began after `moment`.
  [[nodiscard]] std::vector<Note*> loops_since(Moment moment) const;

  /// Says whether unrolling loops may bring the present code in step with `moment`.
  /// If so, the next attempt unrolls them.
  bool unroll_since(Moment moment);

  void record(Event::Kind kind, int subject, int source = 0);
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }

 private:
  struct Region {
    int opened = 0;
    Note* loop = nullptr;
    bool is_branch = false;
    int nesting = 0;  ///< branches and loops, down to this region
  };

  [[nodiscard]] int depth() const { return static_cast<int>(regions_.size()); }
  [[nodiscard]] int nesting() const { return regions_.empty() ? 0 : regions_.back().nesting; }
  void open(Note* loop, bool is_branch);
  Target begin_target(Note& site, bool with_scope);
  void end_target(const Target& target);

  ir::Builder& b_;
  Notes& notes_;
  Sizes& sizes_;
  std::vector<Region> regions_;
  std::vector<Event> events_;
  int clock_ = 0;
  int labels_ = 0;
  bool reachable_ = true;
};

}  // namespace lockstep::lower
