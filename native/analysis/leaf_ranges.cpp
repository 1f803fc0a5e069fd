#include "analysis/leaf_ranges.h"

namespace lockstep::analysis {

using namespace ir;

namespace {

Range range_of_param(const Function& fn, const Inst& inst) {
  const Param& param = fn.params[inst.imm];
  switch (param.source) {
    case Param::Source::Scalar: return range_of_input(fn.signature.inputs[param.index], inst.type.kind);
    case Param::Source::Extent: return Range::wholes(0, kMaxElements);
    case Param::Source::GridSize: return Range::wholes(1, kMaxElements);
    case Param::Source::TextureWidth:
    case Param::Source::TextureHeight:
    case Param::Source::TargetWidth: return Range::wholes(1, 0x1p16);
    case Param::Source::Seed: return Range::wholes(0, kExactFloat - 1);
    case Param::Source::One: return Range::wholes(1, 2);  // not a constant, or it would be folded
    default: return Range::any(inst.type.kind);
  }
}

Range range_of_thread(const Function& fn, int axis) {
  const Grid& grid = fn.signature.grid;
  if (grid.dynamic && axis < grid.rank) return Range::wholes(0, kMaxElements - 1);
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

Range range_of_leaf(const Function& fn, const Inst& leaf) {
  switch (leaf.op) {
    case Op::Const: return Range::of(leaf.value);
    case Op::Param: return range_of_param(fn, leaf);
    case Op::Thread: return range_of_thread(fn, leaf.imm);
    default: return Range::wholes(0, kMaxElements);
  }
}

}  // namespace lockstep::analysis
