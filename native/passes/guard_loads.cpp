#include "passes/guard_loads.h"

#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class LoadGuard : public Rewriter {
 public:
  using Rewriter::Rewriter;

 private:
  Id rewrite(Id id) override {
    const Inst& load = old[id];
    if (load.op != Op::Load) return copy(id);
    if (old.signature.role == Role::Procedure) return b.emit(Op::Read, kNumber, mapped(load.args), load.imm);
    Ids indices;
    Value is_inside{b.boolean(true)};
    for (const Id arg : load.args) {
      const Value index = trunc(value(arg));
      const Value extent{b.extent(kNumber, load.imm, static_cast<int>(indices.size()))};
      const Value is_natural = index >= 0;
      const Value is_on_axis = is_natural && index < extent;
      if (old.signature.check_bounds) {
        b.fault({FaultSite::Cause::OutOfBounds, load.span, old.input_names[load.imm]}, (!is_on_axis).id,
                mapped(arg));
      }
      is_inside = is_inside && is_on_axis;
      indices.push_back(index.id);
    }
    const Id element = b.emit(Op::Read, kNumber, indices, load.imm);
    return b.select(is_inside.id, element, b.number(0));
  }
};

}  // namespace

void guard_loads(Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = LoadGuard(fn).run();
}

}  // namespace lockstep::passes
