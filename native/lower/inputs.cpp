#include "lower/inputs.h"

#include "lower/arrays.h"
#include "lower/cells.h"
#include "lower/ragged.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

const ir::Input& input_at(const Context& cx, int input) { return cx.signature.inputs[input]; }

bool is_ragged(const Context& cx, int input) { return input != kOwnCells && input_at(cx, input).ragged; }

void touch(Context& cx, int input) {
  if (input != kOwnCells) cx.fn.touches_input[input] = true;
}

/// The axes that are not a pixel's components.
int cell_axes(const Context& cx, int input) {
  if (input == kOwnCells) return cx.signature.grid.rank;
  const ir::Input& array = input_at(cx, input);
  return array.ragged ? 2 : array.layout.rank - (array.vector_cells ? 1 : 0);
}

/// 0 if it is not yet known.
int cell_components(Context& cx, int input) {
  if (input == kOwnCells) return count_cell_components(cx);
  const ir::Input& array = input_at(cx, input);
  return array.vector_cells ? array.layout.shape[array.layout.rank - 1] : 1;
}

Id extent_of(Context& cx, const Object& row, size_t axis) {
  const int index = static_cast<int>(axis);
  if (row.input == kOwnCells) return cx.b.grid_size(ir::kNumber, cx.signature.grid.rank - 1 - index);
  if (!is_ragged(cx, row.input)) return cx.b.extent(ir::kNumber, row.input, index);
  return axis == 0 ? count_ragged_rows(cx, row.input) : ragged_row_length(cx, row.input, row.indices[0]);
}

Object& make_row(Context& cx, int input, const ir::Ids& indices) {
  Object& row = cx.make(Object::Kind::Input);
  row.input = input;
  row.indices = indices;
  if (indices.empty()) row.birth = {};
  return row;
}

Id load(Context& cx, int input, ir::Ids indices, Id when, int component = 0) {
  touch(cx, input);
  const auto element = [&] {
    if (input == kOwnCells) return as_number(read_cell(cx, indices, component));
    if (is_ragged(cx, input)) return as_number(read_ragged(cx, input, indices[0], indices[1]));
    if (input_at(cx, input).vector_cells) indices.push_back(cx.b.number(component));
    return as_number(cx.b.emit(Op::Load, ir::kNumber, indices, input));
  };
  return choose(cx, when, element, [&] { return as_number(cx.b.number(0)); }).id;
}

Value value_at(Context& cx, int input, const ir::Ids& indices, Id when) {
  if (std::ssize(indices) < cell_axes(cx, input)) return as_object(make_row(cx, input, indices));
  const int count = cell_components(cx, input);
  if (count == 0) return cx.unknown();
  if (count == 1) {
    Value element = as_number(load(cx, input, indices, when));
    if (const Object& row = make_row(cx, input, indices); is_dense(cx, row)) element.origin = &row;
    return element;
  }
  Values components;
  for (int component = 0; component < count; ++component)
    components.push_back(as_number(load(cx, input, indices, when, component)));
  return make_array(cx, components);
}

}  // namespace

Value input_value(Context& cx, int input) {
  if (input == kOwnCells || input_at(cx, input).kind == ir::Input::Kind::Array)
    return value_at(cx, input, {}, cx.b.boolean(true));
  const ir::Input& described = input_at(cx, input);
  const bool is_undefined = described.kind == ir::Input::Kind::Undefined;
  if (is_undefined || described.kind == ir::Input::Kind::Unusable) {
    const Value unusable = cx.make_named(Object::Kind::Unusable, described.description);
    if (is_undefined) unusable.object->name = "undefined";
    unusable.object->input = input;
    return unusable;
  }

  const bool is_boolean = described.kind == ir::Input::Kind::Boolean;
  const ir::Type type = is_boolean ? ir::kBool : ir::kNumber;
  return {is_boolean ? kBoolean : kNumber, described.value
                                               ? cx.b.constant(type, *described.value)
                                               : cx.b.param(type, {ir::Param::Source::Scalar, input})};
}

bool is_dense(const Context& cx, const Object& row) {
  return row.input != kOwnCells && !is_ragged(cx, row.input);
}

Value index_input(Context& cx, const Object& row, Id index, Id when) {
  touch(cx, row.input);
  ir::Ids indices = row.indices;
  indices.push_back(index);
  return value_at(cx, row.input, indices, when);
}

Value read_flat(Context& cx, const Object& row, Id when) {
  if (!is_dense(cx, row))
    cx.fail(format("{} is a row, not a number", {cx.quote(cx.b.span)}), "give an index for each axis");
  const ir::Input& described = input_at(cx, row.input);
  if (described.vector_cells) {
    cx.fail(format("{} is a row of pixels or vectors, not a number", {cx.quote(cx.b.span)}),
            "give an index for each axis, and one for the component");
  }
  // The indices given belong to the last axes, and the first of them spills over into those before it.
  const int spilled = described.layout.rank - static_cast<int>(row.indices.size());
  ir::Ids indices = row.indices;
  Id rest = cx.b.op(Op::Trunc, indices[0]);
  for (int axis = spilled; axis > 0; --axis) {
    const Id extent = cx.b.extent(ir::kNumber, row.input, axis);
    indices[0] = cx.b.op(Op::Rem, rest, extent);
    rest = cx.b.op(Op::Floor, cx.b.op(Op::Div, rest, extent));
    indices.insert(indices.begin(), rest);
  }
  return as_number(load(cx, row.input, indices, when));
}

Value index_past_rank(Context& cx, const Object& element, Id index) {
  ir::Ids indices = element.indices;
  const Id leading = cx.b.op(Op::Trunc, indices[0]);
  const Id is_first = cx.b.op(Op::Equal, leading, cx.b.number(0));
  if (cx.signature.check_bounds) fault_out_of_bounds(cx, cx.b.op(Op::Not, is_first), leading);
  indices.erase(indices.begin());
  indices.push_back(index);

  // A further index must know that this one missed, so a miss moves the read out of range.
  indices[0] = cx.b.select(is_first, indices[0], cx.b.number(-1));
  return value_at(cx, element.input, indices, cx.b.boolean(true));
}

Id input_length(Context& cx, const Object& row) {
  touch(cx, row.input);
  return extent_of(cx, row, row.indices.size());
}

Element input_element(Context& cx, const Object& row) {
  if (!is_dense(cx, row))
    return is_ragged(cx, row.input) && !row.indices.empty() ? *input_at(cx, row.input).ragged : Element::Any;
  if (static_cast<int>(row.indices.size()) != input_at(cx, row.input).layout.rank - 1) return Element::Any;
  const Element element = cx.sizes.settle_element(row.input);
  return element == Element::Pixel ? Element::Any : element;
}

Id row_exists(Context& cx, const Object& row) {
  Id exists = cx.b.boolean(true);
  for (size_t axis = 0; axis < row.indices.size(); ++axis) {
    const Id extent = extent_of(cx, row, axis);
    exists = cx.b.op(Op::And, exists, is_within(cx, cx.b.op(Op::Trunc, row.indices[axis]), extent));
  }
  return exists;
}

Id is_within(Context& cx, Id index, Id length) {
  const Id from_start = cx.b.op(Op::LessEqual, cx.b.number(0), index);
  return cx.b.op(Op::And, from_start, cx.b.op(Op::Less, index, length));
}

void fault_out_of_bounds(Context& cx, Id condition, Id index) {
  if (cx.b.constant_of(condition) == 0.0) return;
  cx.b.fault({ir::FaultSite::Cause::OutOfBounds, cx.b.span, std::string(cx.sources.text_of(cx.subject))},
             condition, index);
}

}  // namespace lockstep::lower
