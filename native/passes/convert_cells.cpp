#include "passes/convert_cells.h"

#include "analysis/range.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class CellConverter : public Rewriter {
 public:
  CellConverter(const Function& fn, const Target& target, bool is_unsigned)
      : Rewriter(fn), target_(target), is_unsigned_(is_unsigned) {}

 private:
  Ids finish(Ids yields) override {
    for (Id& yield : yields) {
      const Value whole = trunc({yield});
      yield = (target_.has_integers() ? whole | 0 : as_exact_float(whole)).id;
    }
    return yields;
  }

  // 2^24 itself is refused too, since 2^24 + 1 rounds to it.
  Value as_exact_float(Value whole) {
    const Value is_finite = abs(whole) <= std::numeric_limits<float>::max();
    const Value cell = select(is_finite, whole, 0);
    const Value is_too_low = cell <= (is_unsigned_ ? -1 : -analysis::kExactFloat);
    const Value is_lost = is_too_low || cell >= analysis::kExactFloat;
    b.fault({FaultSite::Cause::LostBits, b.span, "the result"}, is_lost.id, cell.id);
    return cell;
  }

  const Target& target_;
  bool is_unsigned_;
};

}  // namespace

void convert_cells_to_integers(Function& fn, const Target& target, bool is_unsigned) {
  LOCKSTEP_PASS(fn);
  fn = CellConverter(fn, target, is_unsigned).run();
}

}  // namespace lockstep::passes
