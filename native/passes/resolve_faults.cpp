#include "passes/resolve_faults.h"

#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/promote_locals.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class FaultRemover : public Rewriter {
 public:
  using Rewriter::Rewriter;

 private:
  Id rewrite(Id id) override { return old[id].op == Op::Fault ? kNone : copy(id); }
};

class FaultRecorder : public Rewriter {
 public:
  explicit FaultRecorder(const Function& fn)
      : Rewriter(fn), site_(b.add_local(Kind::Number)), detail_(b.add_local(Kind::Number)) {
    b.store_local(site_, b.number(0));
    b.store_local(detail_, b.number(0));
  }

 private:
  Id rewrite(Id id) override {
    const Inst& fault = old[id];
    if (fault.op != Op::Fault) return copy(id);
    const Value site{b.load_local(site_)};
    const Value detail{b.load_local(detail_)};
    const Value is_first = equal(site, 0) && value(fault.args[0]);
    b.store_local(site_, select(is_first, fault.imm + 1, site).id);
    b.store_local(detail_, select(is_first, value(fault.args[1]), detail).id);
    return kNone;
  }

  Ids finish(Ids yields) override {
    yields.push_back(b.load_local(site_));
    yields.push_back(b.load_local(detail_));
    return yields;
  }

  int site_;
  int detail_;
};

}  // namespace

void ignore_faults(Function& fn) {
  LOCKSTEP_PASS(fn);
  if (contains(fn, fn.body, Op::Fault)) fn = FaultRemover(fn).run();
}

void yield_faults(Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = FaultRecorder(fn).run();
  promote_locals(fn);
}

}  // namespace lockstep::passes
