#pragma once

#include "graph/graph.h"

// The nodes behind each way to fill a device array. `target` and `at` are literals, since their shapes decide
// those nodes. Each throws a CallError if the shapes do not agree.
namespace lockstep::graph {

/// `kernel.into`. The kernel computes a temporary, which is then placed, so it reads its arguments as they
/// were. `call.grid` is set here: the target's shape, or the length of the index lists.
void add_into(Graph& graph, const Write& write, Call call, std::span<const Value> operands, Value target,
              std::span<const Value> at);

/// `gpu.map`: the kernel's cells as a new device array. Of four axes, the first two share the grid's depth.
Value add_map(Graph& graph, arrays::BuiltinForms& forms, Call call, std::span<const Value> operands,
              const arrays::Outline& result);

/// `target.write(source)`, where `source` has the target's shape or is a list of as many cells.
void add_write(Graph& graph, arrays::BuiltinForms& forms, Value source, Value target,
               bool checks_precision = false);

}  // namespace lockstep::graph
