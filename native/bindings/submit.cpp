#include "bindings/submit.h"

#include <emscripten/em_macros.h>

namespace lockstep::bindings {
namespace {

graph::Graph& kept_graph() {
  static graph::Graph graph;
  return graph;
}

int hand_over_results(runtime::Pending& pending) {
  const auto count = static_cast<int>(pending.results.size());
  Record* const list = records(count);
  for (int i = 0; i < count; ++i) list[i].write(pending.results[i], pending.visit);
  pending.results.clear();
  return count;
}

}  // namespace

ScratchGraph::ScratchGraph() : graph(kept_graph()) {}

int finish(runtime::Pending& pending) {
  pending.finish();
  return hand_over_results(pending);
}

int finish_or_keep(std::unique_ptr<runtime::Pending> pending) {
  return pending->start_reads() ? ~objects().pendings.add(std::move(pending)) : finish(*pending);
}

Operation::Operation(Device& device, int recording)
    : graph(recording < 0 ? now.graph : *objects().graphs[recording]), forms(device.builtins()) {}

void Operation::keep(graph::Value value, const arrays::Outline& outline) {
  if (&graph != &now.graph) {
    const runtime::Visit visit(forms.backend);
    const arrays::Array array = arrays::allocate(forms.backend, outline.type, outline.view);
    graph.add(graph::Write{&forms}, std::array{value, graph.add_literal(array.argument())});
    value = now.graph.add_literal(array.argument());
  }
  now.graph.add(graph::Keep{}, value);
}

int Operation::submit(bool is_awaited) {
  return bindings::submit(is_awaited, [this](runtime::Pending& pending) { now.graph.submit(pending); });
}

graph::Value value_in(graph::Graph& graph, int index) {
  const Record& record = records()[index];
  return record.is(Record::Kind::GraphValue) ? static_cast<int>(record.value)
                                             : graph.add_literal(record.argument());
}

// What takes and gives only numbers is a plain export, here and in the other files: without eval, embind's
// invoker costs as much as a small kernel. web/src/engine/lockstep-native.d.ts documents each.
extern "C" {

EMSCRIPTEN_KEEPALIVE int lockstep_records(int count) {
  return static_cast<int>(reinterpret_cast<uintptr_t>(records(count)) / sizeof(double));
}

EMSCRIPTEN_KEEPALIVE int lockstep_finish(int pending) {
  return guarded([&] { return finish(*objects().pendings[pending]); });
}

EMSCRIPTEN_KEEPALIVE int lockstep_take_storages(int pending) {
  return hand_over_results(*objects().pendings[pending]);
}

EMSCRIPTEN_KEEPALIVE void lockstep_release(Objects::Kind kind, int number) {
  switch (kind) {
    case Objects::Kind::Storage: return objects().storages.remove(number);
    case Objects::Kind::Kernel: return objects().kernels.remove(number);
    case Objects::Kind::Graph: return objects().graphs.remove(number);
    case Objects::Kind::Pending: return objects().pendings.remove(number);
  }
}
}

}  // namespace lockstep::bindings
