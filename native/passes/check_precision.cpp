#include "passes/check_precision.h"

#include "analysis/representations.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::kExactDouble;
using analysis::kExactFloat;

class PrecisionChecker : public Rewriter {
 public:
  PrecisionChecker(const Function& fn, const Target& target, bool floats)
      : Rewriter(fn),
        has_pairs_(target.has_integers()),
        floats_(floats),
        needs_low_bits_(analysis::find_demanded(fn, false)),
        is_shown_(analysis::find_demanded(fn, true)) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    const Id made = copy(id);
    const bool may_round = is_ring_operation(inst.op) || inst.op == Op::Div || inst.op == Op::FloorDiv ||
                           (inst.op == Op::Pow && !analysis::is_power_of_two(old, id));
    if (is_double() || !may_round || !is_shown_[id]) return made;
    const Value size = abs({made});
    Value is_lost = size >= (has_pairs_ && inst.op != Op::Pow ? kExactDouble : kExactFloat);
    // Past 2^53 JavaScript rounds too, and only the low bits show that it rounds less.
    is_lost = is_lost && size < (needs_low_bits_[id] ? analysis::kInfinity : kExactDouble);
    for (const Id operand : inst.args) is_lost = is_lost && is_whole(value(operand));
    b.fault({FaultSite::Cause::LostDigits, inst.span, "A whole number"}, is_lost.id, made);
    return made;
  }

  Ids finish(Ids yields) override {
    if (!floats_ || old.signature.graphical) return yields;
    for (const Id yield : yields) {
      const Value cell{yield};
      Value is_lost = abs(cell) < kExactDouble;
      is_lost = is_lost && abs(cell) >= kExactFloat;
      is_lost = is_lost && is_whole(cell);
      is_lost = is_lost && !equal(apply(Op::Fround, cell), cell);
      b.fault({FaultSite::Cause::LostDigits, b[yield].span, "The result"}, is_lost.id, yield);
    }
    return yields;
  }

  static Value is_whole(Value x) { return equal(floor(x), x); }

  bool has_pairs_;
  bool floats_;
  std::vector<bool> needs_low_bits_;
  std::vector<bool> is_shown_;
};

}  // namespace

void check_precision(Function& fn, const Target& target, bool floats) {
  LOCKSTEP_PASS(fn);
  fn = PrecisionChecker(fn, target, floats).run();
}

}  // namespace lockstep::passes
