#include "passes/watch_for_cut_loops.h"

#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// More than one, as the form that computes values may make a few turns that this one does not.
constexpr double kSpareTurns = 16;

class CutWatcher : public Rewriter {
 public:
  CutWatcher(const Function& fn, int site) : Rewriter(fn), site_(site) {}

 private:
  Ids finish(Ids yields) override {
    // The bound depends on every result, which keeps their loops alive and ahead of this one.
    const Value infinity{b.param(kNumber, {Param::Source::Infinity})};
    Value total{b.number(0.5)};
    for (const Id yield : yields) total = total + Value{yield};
    const Value bound = select(total > infinity, kSpareTurns + 1, kSpareTurns, Kind::Number);
    const Value unknown_one = min(infinity, 1);

    const Ids carried = b.begin_loop({b.number(0), b.number(0)});
    const Value turn{carried[0]};
    const Value witness{carried[1]};
    b.break_if((turn >= bound).id, {witness.id});
    const Id next_turn = (turn + unknown_one).id;
    const Value seen{b.end_loop({next_turn, (witness + abs(unknown_one)).id})[0]};

    Id& site = yields[yields.size() - 2];
    site = select(seen < kSpareTurns, site_ + 1, Value{site}).id;
    return yields;
  }

  int site_;
};

}  // namespace

void watch_for_cut_loops(Function& fn, int site) {
  LOCKSTEP_PASS(fn);
  fn = CutWatcher(fn, site).run();
}

}  // namespace lockstep::passes
