#include "passes/positions.h"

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

Value lane_of(Value value, int lane) { return Value{building().extract(value.id, lane)}; }

}  // namespace lockstep::passes
