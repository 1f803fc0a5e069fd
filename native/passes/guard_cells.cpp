#include "passes/guard_cells.h"

#include <algorithm>

#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::CellRead;

class CellGuard : public Rewriter {
 public:
  CellGuard(const Function& fn, std::span<const CellRead> reads) : Rewriter(fn), reads_(reads) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op != Op::Cell) return copy(id);
    const CellRead& read = *std::ranges::find(reads_, id, &CellRead::id);
    Ids offsets;
    Value is_inside{b.boolean(true)};
    Value is_earlier{b.boolean(false)};
    for (int axis = 0; axis < 3; ++axis) {
      const Value offset = offset_along(axis, inst, read.offset[axis]);
      is_inside = is_inside && is_on_axis(axis, offset, read.offset[axis]);
      const Value is_level = equal(offset, 0) && is_earlier;
      is_earlier = offset < 0 || is_level;
      offsets.push_back(offset.id);
    }
    if (read.is_earlier()) is_earlier = {b.boolean(true)};
    if (old.signature.check_bounds) b.fault(source_of_read(old, id), (!is_earlier).id, b.number(0));
    const Value cell{b.emit(Op::Cell, kNumber, offsets, inst.imm)};
    return select(is_inside && is_earlier, cell, 0).id;
  }

  // Distances do not rule out NaN, so only what is made of whole numbers alone becomes a constant.
  Value offset_along(int axis, const Inst& read, const analysis::Distances& distances) {
    may_be_nan_ = ranges_[read.args[axis]].nan;
    return distances.lo == distances.hi && !may_be_nan_ ? Value{b.number(distances.lo)}
                                                        : value(read.args[axis]);
  }

  Value is_on_axis(int axis, Value offset, const analysis::Distances& distances) {
    Value holds{b.boolean(true)};
    if (axis >= old.signature.grid.rank) return holds;
    const Value index = Value{b.emit(Op::Thread, kNumber, {}, axis)} + offset;
    if (distances.lo < 0 || may_be_nan_) holds = index >= 0;
    if (distances.hi > 0) holds = holds && index < Value{b.grid_size(kNumber, axis)};
    if (old.signature.check_bounds)
      b.fault({FaultSite::Cause::OutOfBounds, b.span, "this.cells"}, (!holds).id, index.id);
    return holds;
  }

  analysis::Ranges ranges_ = analysis::find_ranges(old);
  std::span<const CellRead> reads_;
  bool may_be_nan_ = false;
};

}  // namespace

void guard_cells(Function& fn, std::span<const CellRead> reads) {
  LOCKSTEP_PASS(fn);
  fn = CellGuard(fn, reads).run();
}

const FaultSite& source_of_read(const Function& fn, Id read) {
  const auto found = std::ranges::find(fn.cell_reads, fn[read].span, &FaultSite::span);
  return found != fn.cell_reads.end() ? *found : fn.cell_reads.front();
}

}  // namespace lockstep::passes
