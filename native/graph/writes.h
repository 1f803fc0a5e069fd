#pragma once

#include "graph/graph.h"

// The nodes behind each way to fill a device array. `target`, `at` and `source` are literals, since their
// shapes decide those nodes. Each throws a CallError if the shapes do not agree.

namespace lockstep::graph {

/// `kernel.into`. The kernel computes a temporary, which is then placed, so it reads its arguments as they
/// were. `call.grid` is set here: the target's shape, or the length of the index lists.
void add_into(Graph& graph, arrays::BuiltinForms& forms, Call call, std::span<const Value> operands,
              Value target, std::span<const Value> at);

/// A new device array with the values of `source`, which has the shape of `shape` or is a list of as many
/// cells.
Value add_copy(Graph& graph, arrays::BuiltinForms& forms, Value source, arrays::CellType type,
               const arrays::View& shape);

/// `target.write(source)`.
void add_write(Graph& graph, arrays::BuiltinForms& forms, Value source, Value target);

}  // namespace lockstep::graph
