#include "passes/hide_lower_bounds.h"

#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class LowerBoundHider : public Rewriter {
 public:
  using Rewriter::Rewriter;

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op != Op::LessEqual || old[inst.args[0]].op != Op::Const) return copy(id);
    const Value zero{b.param({old[inst.args[0]].type.kind}, {Param::Source::Zero})};
    return (zero + value(inst.args[0]) <= value(inst.args[1])).id;
  }
};

}  // namespace

void hide_lower_bounds(Function& fn) {
  LOCKSTEP_PASS(fn);
  if (contains(fn, fn.body, Op::LessEqual)) fn = LowerBoundHider(fn).run();
}

}  // namespace lockstep::passes
