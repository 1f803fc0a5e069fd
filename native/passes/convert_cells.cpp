#include "passes/convert_cells.h"

#include "analysis/range.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class CellConverter : public Rewriter {
 public:
  CellConverter(const Function& fn, const Target& target, Element element)
      : Rewriter(fn), target_(target), element_(element) {}

 private:
  Ids finish(Ids yields) override {
    for (Id& yield : yields) yield = converted({yield}).id;
    return yields;
  }

  Value converted(Value cell) {
    if (element_ == Element::Float32) return apply(Op::Fround, cell);
    if (element_ == Element::Uint8) return trunc(cell) & 255;
    if (!target_.has_integers()) return as_exact_float(trunc(cell));
    // A recurrence's doubles hold the number itself, and not only its bits.
    return is_double() && element_ == Element::Uint32 ? apply(Op::ShrU, cell, 0) : trunc(cell) | 0;
  }

  // 2^24 itself is refused too, since 2^24 + 1 rounds to it.
  Value as_exact_float(Value whole) {
    const Value is_finite = abs(whole) <= std::numeric_limits<float>::max();
    const Value cell = select(is_finite, whole, 0);
    const Value is_too_low = cell <= (element_ == Element::Uint32 ? -1 : -analysis::kExactFloat);
    const Value is_lost = is_too_low || cell >= analysis::kExactFloat;
    b.fault({FaultSite::Cause::LostBits, b.span, "the result"}, is_lost.id, cell.id);
    return cell;
  }

  const Target& target_;
  Element element_;
};

}  // namespace

void convert_cells(Function& fn, const Target& target, Element element) {
  LOCKSTEP_PASS(fn);
  fn = CellConverter(fn, target, element).run();
}

}  // namespace lockstep::passes
