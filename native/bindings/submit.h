#pragma once

#include "bindings/device.h"
#include "bindings/errors.h"
#include "bindings/objects.h"
#include "bindings/records.h"

// The one way from the shim to a backend. Each function gives an *outcome*: the number of results, which are
// then in the records, or else the complement (~) of the number of a Pending. In that case the shim awaits
// the promises that the host has been given meanwhile, and calls `lockstep_finish`.

namespace lockstep::bindings {

/// Finishes `pending`, whose work is queued.
int finish(runtime::Pending& pending);

/// The same, unless it has reads that can be awaited.
int finish_or_keep(std::unique_ptr<runtime::Pending> pending);

/// `queue(pending)` queues the work.
template <typename Queue>
int submit(bool is_awaited, const Queue& queue) {
  return guarded([&] {
    if (is_awaited) {
      auto pending = std::make_unique<runtime::Pending>(true);
      queue(*pending);
      return finish_or_keep(std::move(pending));
    }
    runtime::Pending pending(false);
    queue(pending);
    return finish(pending);
  });
}

/// The graph that each call builds afresh, in memory that is kept. It is emptied when this goes.
class ScratchGraph {
 public:
  ScratchGraph();
  ScratchGraph(const ScratchGraph&) = delete;
  ScratchGraph& operator=(const ScratchGraph&) = delete;
  ~ScratchGraph() { graph.clear(); }

  graph::Graph& graph;
};

/// `build(graph)` adds the nodes.
template <typename Build>
int submit_once(bool is_awaited, const Build& build) {
  return submit(is_awaited, [&](runtime::Pending& pending) {
    const ScratchGraph scratch;
    build(scratch.graph);
    scratch.graph.submit(pending);
  });
}

/// The nodes of one operation on device arrays, which is done at once or else recorded.
class Operation {
 public:
  /// `recording` is the number of a graph, or negative.
  Operation(Device& device, int recording);

  /// Makes a result of a new device array. A recorded one is there at once, and each submission fills it.
  void keep(graph::Value value, const arrays::Outline& outline);

  /// Gives the outcome. On a backend that cannot block it may be awaited, even if its results are not.
  int submit(bool is_awaited);

  const ScratchGraph now;
  graph::Graph& graph;  ///< that takes the nodes
  arrays::BuiltinForms& forms;
};

/// The value that record `index` stands for, which `graph` gains as a literal unless it is one of its own.
graph::Value value_in(graph::Graph& graph, int index);

}  // namespace lockstep::bindings
