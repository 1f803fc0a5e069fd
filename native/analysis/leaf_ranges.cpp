#include "analysis/leaf_ranges.h"

#include <algorithm>

#include "analysis/double_range.h"

namespace lockstep::analysis {

using namespace ir;

namespace {

Range range_of_param(const Function& fn, const Param& param, Kind kind, const Supposing& supposing) {
  const auto narrowed = [&](const Range& range) {
    if (!supposing || !range.whole) return range;
    const Range supposed = supposing(param);
    const Range both = Range::wholes(std::max(range.lo, supposed.lo), std::min(range.hi, supposed.hi));
    return both.lo <= both.hi ? both : range;
  };
  switch (param.source) {
    case Param::Source::Scalar: return narrowed(range_of_input(fn.signature.inputs[param.index], kind));
    case Param::Source::Extent: return narrowed(Range::wholes(0, kMaxElements));
    case Param::Source::GridSize: return narrowed(Range::wholes(1, fn.largest_size));
    case Param::Source::TextureWidth:
    case Param::Source::TextureHeight:
    case Param::Source::TargetWidth: return Range::wholes(1, 0x1p16);
    case Param::Source::Seed: return Range::wholes(0, kExactFloat - 1);
    // These two are not constants, or they would be folded.
    case Param::Source::Zero: return Range::wholes(0, 1);
    case Param::Source::One: return Range::wholes(1, 2);
    default: return Range::any(kind);
  }
}

Range range_of_thread(const Function& fn, int axis, const Supposing& supposing) {
  const Grid& grid = fn.signature.grid;
  if (grid.dynamic && axis < grid.rank)
    return Range::wholes(0,
                         range_of_param(fn, {Param::Source::GridSize, 0, axis}, Kind::Int, supposing).hi - 1);
  if (axis == 0 && fn.tile.width > 1) return Range::wholes(0, padded(grid.size[0]) - fn.tile.width);
  return Range::wholes(0, grid.size[axis] - (axis == 1 ? fn.tile.rows : 1));
}

}  // namespace

Range range_of_input(const Input& input, Kind kind) {
  if (input.kind == Input::Kind::Boolean) return Range::wholes(0, 1);
  if (input.kind == Input::Kind::Array && input.layout.format == Format::Unorm8) return {0, 1, false, false};
  const Range range = input.numbers == Input::Numbers::Whole ? Range::wholes(input.min, input.max) : Range{};
  if (kind == Kind::Float) return range_of(Op::Fround, kind, range, range);
  return kind == Kind::Int && !range.is_int32() ? Range::any(kind) : range;
}

Range range_of_leaf(const Function& fn, const Inst& leaf, const Supposing& supposing) {
  switch (leaf.op) {
    case Op::Const: return fn.signature.is_double ? range_of_double(leaf.value) : Range::of(leaf.value);
    case Op::Param: return range_of_param(fn, fn.params[leaf.imm], leaf.type.kind, supposing);
    case Op::Thread: return range_of_thread(fn, leaf.imm, supposing);
    default: return Range::wholes(0, kMaxElements);
  }
}

}  // namespace lockstep::analysis
