#include "graph/writes.h"

#include "arrays/scatter.h"
#include "base/errors.h"

namespace lockstep::graph {

using arrays::Array;

void add_into(Graph& graph, arrays::BuiltinForms& forms, Call call, std::span<const Value> operands,
              Value target, std::span<const Value> at) {
  const arrays::View view = Array::of(graph.literal(target)).view;
  if (at.empty()) {
    call.grid.rank = view.rank;
    for (int axis = 0; axis < view.rank; ++axis) call.grid.size[axis] = view.shape[view.rank - 1 - axis];
  } else {
    std::vector<const runtime::Argument*> lists;
    for (const Value list : at) lists.push_back(&graph.literal(list));
    const int count = arrays::count_indices(lists);
    if (count == 0) return;
    call.grid = runtime::grid_of(1, {static_cast<double>(count)});
  }
  std::vector<Value> written = {graph.add(std::move(call), operands), target};
  written.insert(written.end(), at.begin(), at.end());
  graph.add(Write{&forms}, written);
}

Value add_copy(Graph& graph, arrays::BuiltinForms& forms, Value source, arrays::CellType type,
               const arrays::View& shape) {
  const arrays::View given = Array::of(graph.literal(source)).view;
  if (given.rank == 1 ? given.shape[0] != shape.cells()
                      : given.rank != shape.rank || given.shape != shape.shape) {
    throw CallError{
        {.message = "Data of shape " + shape_text(given) + " does not fit the shape " + shape_text(shape),
         .is_range_error = true}};
  }
  return graph.add(Convert{&forms, type, shape}, source);
}

void add_write(Graph& graph, arrays::BuiltinForms& forms, Value source, Value target) {
  const Array array = Array::of(graph.literal(target));
  const std::array operands = {add_copy(graph, forms, source, array.type(), dense_like(array.view)), target};
  graph.add(Write{&forms}, operands);
}

}  // namespace lockstep::graph
