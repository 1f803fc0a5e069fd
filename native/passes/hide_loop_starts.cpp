#include "passes/hide_loop_starts.h"

#include <algorithm>
#include <optional>

#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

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
    const Type type = b.type_of(start);
    const std::optional<double> constant = b.constant_of(start);
    if (type.kind == Kind::Bool) return constant ? hidden_flag(*constant != 0, type) : start;
    if (constant) return (zero(type.kind) + Value{start}).id;
    const auto has_start = [&](const Ids& outer) { return std::ranges::count(outer, start) > 0; };
    // Taking 0 away keeps the sign of a -0, which adding would not.
    return std::ranges::any_of(outer_starts_, has_start) ? (Value{start} - zero(type.kind)).id : start;
  }

  Id hidden_flag(bool is_set, Type type) {
    const Id flag = (is_set ? zero(Kind::Float) < 1 : zero(Kind::Float) > 0).id;
    return type.lanes == 1 ? flag : b.emit(Op::Splat, type, {flag});
  }

  Value zero(Kind kind) {
    return {b.param({kind}, {Param::Source::Zero, static_cast<int>(outer_starts_.size())})};
  }

  std::vector<Ids> outer_starts_;  // of each loop around the present one
};

}  // namespace

void hide_loop_starts(Function& fn) {
  LOCKSTEP_PASS(fn);
  if (contains(fn, fn.body, Op::Loop)) fn = LoopStartHider(fn).run();
}

}  // namespace lockstep::passes
