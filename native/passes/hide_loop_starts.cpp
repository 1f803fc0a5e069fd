#include "passes/hide_loop_starts.h"

#include <algorithm>

#include "ir/flow.h"
#include "ir/rewriter.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class LoopStartHider : public Rewriter {
 public:
  using Rewriter::Rewriter;

 private:
  Id rewrite(Id id) override {
    const Inst& loop = old[id];
    if (loop.op != Op::Loop) return copy(id);
    Ids starts = mapped(loop.args);
    std::ranges::transform(starts, starts.begin(), [&](Id start) { return hidden(start); });
    map(loop.carried, b.begin_loop(starts));
    outer_starts_.push_back(std::move(starts));
    const Ids yields = rewrite_block(loop.blocks[0]);
    outer_starts_.pop_back();
    map(loop.results, b.end_loop(yields));
    return kNone;
  }

  Id hidden(Id start) {
    const Kind kind = b.type_of(start).kind;
    const bool is_shared = std::ranges::any_of(
        outer_starts_, [&](const Ids& outer) { return std::ranges::count(outer, start) > 0; });
    if (kind == Kind::Bool || !(b.constant_of(start) || is_shared)) return start;
    const Value zero{b.param({kind}, {Param::Source::Zero, static_cast<int>(outer_starts_.size())})};
    // Taking 0 away keeps the sign of a -0, which adding would not.
    return (b.constant_of(start) ? zero + Value{start} : Value{start} - zero).id;
  }

  std::vector<Ids> outer_starts_;  // of each loop around the present one
};

}  // namespace

void hide_loop_starts(Function& fn) {
  if (contains(fn, fn.body, Op::Loop)) fn = LoopStartHider(fn).run();
}

}  // namespace lockstep::passes
