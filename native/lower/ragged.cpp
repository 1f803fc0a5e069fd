#include "lower/ragged.h"

#include "lower/inputs.h"

namespace lockstep::lower {
namespace {

/// The item at `index` if it is `wanted`, and otherwise the first, so that the load itself never faults.
Id item(Context& cx, int input, Id wanted, Id index) {
  return cx.b.emit(Op::Load, ir::kNumber, {cx.b.select(wanted, index, cx.b.number(0))}, input);
}

/// An item that is a position. The test always holds, and tells the ranges so.
Id position(Context& cx, int input, Id wanted, Id index) {
  ir::Builder& b = cx.b;
  const Id whole = b.op(Op::Trunc, item(cx, input, wanted, index));
  return b.select(is_within(cx, whole, b.op(Op::Add, b.extent(ir::kNumber, input, 0), b.number(1))), whole,
                  b.number(0));
}

struct Row {
  Id exists;
  Id start;
  Id length;
};

Row row_at(Context& cx, int input, Id index) {
  ir::Builder& b = cx.b;
  index = b.op(Op::Trunc, index);
  const Id exists = is_within(cx, index, count_ragged_rows(cx, input));
  const Id start = position(cx, input, exists, index);
  const Id end = position(cx, input, exists, b.op(Op::Add, index, b.number(1)));
  return {exists, start, b.op(Op::Max, b.op(Op::Sub, end, start), b.number(0))};
}

}  // namespace

Id count_ragged_rows(Context& cx, int input) {
  const Id first_start = position(cx, input, cx.b.boolean(true), cx.b.number(0));
  return cx.b.op(Op::Sub, first_start, cx.b.number(1));
}

Id ragged_row_length(Context& cx, int input, Id row) { return row_at(cx, input, row).length; }

Id read_ragged(Context& cx, int input, Id row, Id column) {
  ir::Builder& b = cx.b;
  const auto [exists, start, length] = row_at(cx, input, row);
  const Id index = b.op(Op::Trunc, column);
  const Id is_inside = is_within(cx, index, length);
  if (cx.signature.check_bounds)
    fault_out_of_bounds(cx, b.op(Op::Not, is_inside), b.select(exists, column, row));
  return b.select(is_inside, item(cx, input, is_inside, b.op(Op::Add, start, index)), b.number(0));
}

}  // namespace lockstep::lower
