#include "passes/unroll_short_loops.h"

#include "analysis/cost.h"
#include "analysis/counted_loop.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// Enough for a 7 x 7 filter. Drivers take long over more, and real GPUs run out of registers.
constexpr double kMostTurns = 16;
constexpr double kLargestUnrolledLoop = 1400;
constexpr double kMostGrowth = 4000;

class LoopUnroller : public Rewriter {
 public:
  LoopUnroller(const Function& fn, int& unrolled)
      : Rewriter(fn),
        ranges_(analysis::find_ranges(fn)),
        size_(analysis::code_size(fn, fn.body)),
        unrolled_(unrolled) {}

 private:
  Id rewrite(Id id) override {
    const Inst& loop = old[id];
    if (loop.op != Op::Loop || contains(old, loop.blocks[0], Op::Loop)) return copy(id);
    const auto counted = analysis::as_counted(old, id, ranges_);
    if (!counted || !counted->turns || *counted->turns > kMostTurns) return copy(id);
    const double size = *counted->turns * analysis::code_size(old, loop.blocks[0]);
    if (size > kLargestUnrolledLoop || size_ + size > kMostGrowth) return copy(id);
    size_ += size;
    ++unrolled_;

    map(loop.carried, mapped(loop.args));
    for (int turn = 0;; ++turn) {
      for (const Id inner : loop.blocks[0].insts) {
        const Inst& inst = old[inner];
        b.span = inst.span;
        if (inner != counted->exit) {
          map(inner, copy(inner));
        } else if (turn == *counted->turns) {
          map(loop.results, mapped({inst.args.begin() + 1, inst.args.end()}));
          return kNone;
        }
      }
      map(loop.carried, mapped(loop.blocks[0].yields));
    }
  }

  analysis::Ranges ranges_;
  double size_;
  int& unrolled_;
};

}  // namespace

int unroll_short_loops(Function& fn) {
  LOCKSTEP_PASS(fn);
  int unrolled = 0;
  if (contains(fn, fn.body, Op::Loop)) fn = LoopUnroller(fn, unrolled).run();
  return unrolled;
}

}  // namespace lockstep::passes
