#include "passes/hide_loop_starts.h"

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
    Ids first = mapped(loop.args);
    for (Id& start : first) {
      const Kind kind = b.type_of(start).kind;
      if (!b.constant_of(start) || kind == Kind::Bool) continue;
      start = (Value{b.param({kind}, {Param::Source::Zero})} + Value{start}).id;
    }
    map(loop.carried, b.begin_loop(first));
    map(loop.results, b.end_loop(rewrite_block(loop.blocks[0])));
    return kNone;
  }
};

}  // namespace

void hide_loop_starts(Function& fn) {
  if (contains(fn, fn.body, Op::Loop)) fn = LoopStartHider(fn).run();
}

}  // namespace lockstep::passes
