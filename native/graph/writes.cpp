#include "graph/writes.h"

#include "arrays/scatter.h"

namespace lockstep::graph {
namespace {

using arrays::Array;

ir::Grid grid_over(const arrays::View& view) {
  ir::Grid grid{.rank = std::min(view.rank, 3)};
  for (int axis = 0; axis < view.rank; ++axis)
    grid.size[std::min(axis, 2)] *= view.shape[view.rank - 1 - axis];
  return grid;
}

}  // namespace

void add_into(Graph& graph, const Write& write, Call call, std::span<const Value> operands, Value target,
              std::span<const Value> at) {
  const arrays::View view = Array::of(graph.literal(target)).view;
  if (at.empty()) {
    if (view.cells() == 0) return;
    call.grid = grid_over(write.has_vectors ? without_axis(view, view.rank - 1) : view);
  } else {
    std::vector<const runtime::Argument*> lists;
    for (const Value list : at) lists.push_back(&graph.literal(list));
    const int count = arrays::count_indices(lists);
    if (count == 0) return;
    if (view.cells() == 0) {
      throw CallError{{.message = "No index is within a device array of shape " + shape_text(view),
                       .is_range_error = true}};
    }
    call.grid = runtime::grid_of(1, {static_cast<double>(count)});
  }
  std::vector<Value> written = {graph.add(std::move(call), operands), target};
  written.insert(written.end(), at.begin(), at.end());
  graph.add(write, written);
}

Value add_map(Graph& graph, arrays::BuiltinForms& forms, Call call, std::span<const Value> operands,
              const arrays::Outline& result) {
  call.grid = grid_over(result.view);
  for (int& size : call.grid.size) size = std::max(size, 1);
  return graph.add(Convert{.forms = &forms, .result = result, .is_mapped = true},
                   graph.add(std::move(call), operands));
}

void add_write(Graph& graph, arrays::BuiltinForms& forms, Value source, Value target, bool checks_precision) {
  const Array array = Array::of(graph.literal(target));
  const Convert convert{&forms, {array.type(), dense_like(array.view)}, checks_precision};
  const std::array operands = {graph.add(convert, source), target};
  graph.add(Write{&forms}, operands);
}

}  // namespace lockstep::graph
