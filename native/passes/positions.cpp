#include "passes/positions.h"

#include "ir/alignment.h"
#include "ir/fold.h"

namespace lockstep::passes {

using namespace ir;

Value position_of(Builder& b, int input, std::span<const Id> indices, int first) {
  const Input& array = b.fn.signature.inputs[input];
  const Layout& layout = array.layout;
  const int fixed_axes = array.vector_cells ? 2 : 1;
  Value position{array.is_view ? b.param(kInt, {Param::Source::Offset, input}) : b.integer(layout.offset)};
  for (int axis = first; axis < layout.rank; ++axis) {
    const bool is_fixed =
        array.is_view ? layout.strides[axis] == 1 : !array.dynamic_shape || axis >= layout.rank - fixed_axes;
    const Id stride =
        is_fixed ? b.integer(layout.strides[axis]) : b.param(kInt, {Param::Source::Stride, input, axis});
    position = position + Value{b.op(Op::Mul, indices[axis], stride)};
  }
  return position;
}

int bytes_of(Kind kind) { return kind == Kind::Float && building().fn.signature.is_double ? 8 : 4; }

Value output_pitch(Builder& b, bool has_vector_cells, PitchIn unit) {
  const Value width{b.grid_size(kInt, 0)};
  if (has_vector_cells) return width;
  static_assert(padded(1) == 1 << 2);
  const Value rounded_up = width + (padded(1) - 1);
  return unit == PitchIn::Vectors ? rounded_up >> 2 : rounded_up & -padded(1);
}

bool is_uniform(Value value) {
  const Inst& inst = building()[value.id];
  return inst.type.lanes == 1 || inst.op == Op::Splat || inst.op == Op::Const;
}

bool is_run(Value value) {
  const Inst& inst = building()[value.id];
  return inst.op == Op::Ramp && inst.imm == 1;
}

// Asked of every lane, as each has its own expression.
bool has_known_channels(Value position) {
  if (!is_uniform(position) && building()[position.id].op != Op::Ramp) return false;
  for (int lane = 0; lane < position.type().lanes; ++lane) {
    if (residue(building().fn, lane_of(position, lane).id) == kUnknownResidue) return false;
  }
  return true;
}

VectorAndChannel split_position(Value position) {
  Builder& b = building();
  const Offset offset = split_offset(b.fn, position.id);
  const Value base{offset.base == kNone ? b.integer(0) : offset.base};
  const int64_t within = int64_t{residue(b.fn, base.id)} + offset.constant;
  return {(base >> 2) + static_cast<double>(within >> 2), static_cast<int>(within & 3)};
}

Value pixel_of(Builder& b, int input, std::span<const Id> indices) {
  Value pixel{b.integer(0)};
  for (int axis = 0; axis + 1 < std::ssize(indices); ++axis)
    pixel = pixel * Value{b.extent(kInt, input, axis)} + Value{indices[axis]};
  return pixel;
}

Value lane_of(Value value, int lane) { return Value{building().extract(value.id, lane)}; }

}  // namespace lockstep::passes
