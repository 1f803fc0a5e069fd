#include "lower/flow.h"

#include <algorithm>

#include "lower/limits.h"

namespace lockstep::lower {

void Flow::record(Event::Kind kind, int subject, int source) {
  events_.push_back({kind, subject, source, b_.span});
}

void Flow::check_nesting() const {
  if (nesting() <= kMaxNesting && depth() < kMaxRegions) return;
  throw SourceError{
      "Branches and loops are nested too deeply: the limit is " + std::to_string(kMaxNesting) + " levels",
      b_.span};
}

void Flow::open(Note* loop, bool is_branch) {
  if (depth() == kMaxRegions || nesting() == kMaxNesting + kMaxAddedNesting) check_nesting();
  regions_.push_back({++clock_, loop, is_branch, nesting() + (loop != nullptr || is_branch ? 1 : 0)});
}

void Flow::branch(Id condition, Action then, Action otherwise) {
  condition = sizes_.pick(condition);
  if (const auto constant = b_.constant_of(condition)) return *constant != 0 ? then() : otherwise();

  const int else_label = labels_++;
  const int end_label = labels_++;
  bool rejoins = false;
  const auto side = [&](Action action) {
    reachable_ = true;
    open(nullptr, true);
    action();
    regions_.pop_back();
    rejoins |= reachable_;
    record(Event::Kind::Jump, end_label);
  };
  record(Event::Kind::Fork, else_label);
  b_.begin_if(condition);
  side(then);
  record(Event::Kind::Label, else_label);
  b_.begin_else();
  side(otherwise);
  b_.end_if();
  record(Event::Kind::Label, end_label);
  reachable_ = rejoins;
}

void Flow::when(Id condition, Action then) {
  branch(condition, then, [] {});
}

void Flow::loop(Note& site, Unroll policy, Callback<void(Target&)> turn) {
  if (policy == Unroll::Never) site.facts |= kNotUnrolled;
  const bool unroll = policy == Unroll::Always || (site.has(kUnrolled) && !site.has(kNotUnrolled));
  Target exit = begin_target(site, !unroll || site.has(kLeftUnderBranch));
  exit.is_unrolled_loop = unroll;
  if (unroll) {
    while (reachable_) turn(exit);
  } else {
    const int head = labels_++;
    record(Event::Kind::Label, head);
    b_.begin_loop();
    open(&site, false);
    turn(exit);
    regions_.pop_back();
    b_.end_loop();
    record(Event::Kind::Jump, head);
    // A stale attempt saw only the first turn, which need not be the last.
    reachable_ = notes_.is_stale();
  }
  end_target(exit);
}

void Flow::leave_unless(Id condition, Target& loop) {
  if (loop.is_unrolled_loop && !b_.constant_of(condition)) {
    notes_.learn(*loop.note, kNotUnrolled);
    return jump(loop);
  }
  when(b_.op(Op::Not, condition), [&] { jump(loop); });
}

void Flow::with_target(Note& site, Callback<void(Target&)> body) {
  Target target = begin_target(site, site.has(kLeftUnderBranch));
  body(target);
  end_target(target);
}

Target Flow::begin_target(Note& site, bool with_scope) {
  if (!with_scope) return {&site, ir::kNone, depth(), labels_++};
  open(nullptr, false);
  return {&site, b_.begin_scope(), depth(), labels_++};
}

void Flow::end_target(const Target& target) {
  if (target.scope != ir::kNone) {
    regions_.pop_back();
    b_.end_scope();
  }
  record(Event::Kind::Label, target.label);
  reachable_ |= target.reached;
}

void Flow::jump(Target& target) {
  // From the target's own region it is enough to lower nothing more.
  if (depth() > target.depth) {
    if (target.scope == ir::kNone) {
      notes_.learn(*target.note, kLeftUnderBranch);
    } else {
      b_.exit(target.scope);
    }
  }
  record(Event::Kind::Jump, target.label);
  target.reached = true;
  reachable_ = false;
}

bool Flow::dominates(Moment moment) const {
  return moment.depth == 0 || (moment.depth <= depth() && regions_[moment.depth - 1].opened < moment.time);
}

std::vector<Note*> Flow::loops_since(Moment moment) const {
  std::vector<Note*> loops;
  for (const Region& region : regions_) {
    if (region.loop != nullptr && region.opened > moment.time) loops.push_back(region.loop);
  }
  return loops;
}

bool Flow::unroll_since(Moment moment) {
  const std::vector<Note*> loops = loops_since(moment);
  const auto stays = [&](const Region& region) {
    return region.opened > moment.time &&
           (region.is_branch || (region.loop != nullptr && region.loop->has(kNotUnrolled)));
  };
  if (loops.empty() || std::any_of(regions_.begin(), regions_.end(), stays)) return false;
  for (Note* loop : loops) notes_.learn(*loop, kUnrolled);
  return true;
}

}  // namespace lockstep::lower
