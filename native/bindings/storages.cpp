// Textures, constants and device arrays. The one that is acted on is the first record.

#include <emscripten/em_macros.h>

#include "bindings/device.h"
#include "bindings/host.h"
#include "bindings/submit.h"
#include "graph/writes.h"

namespace lockstep::bindings {
namespace {

using arrays::CellType;
using graph::Graph;
using runtime::Argument;

void keep(Graph& graph, Argument array) { graph.add(graph::Keep{}, graph.add_literal(std::move(array))); }

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE int lockstep_hold() { return objects().storages.add(records()->argument().storage); }

EMSCRIPTEN_KEEPALIVE int lockstep_download(Device* device, bool is_awaited) {
  return submit_once(is_awaited, [&](Graph& graph) {
    const graph::Value array = value_in(graph, 0);
    graph.literal(array).storage->settle_on(device->backend(), false);
    graph.add(graph::Download{}, array);
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_zeros_like(Device* device) {
  return submit_once(false, [&](Graph& graph) {
    const runtime::ArrayType type = records()->argument().type();
    runtime::Backend& backend = device->backend();
    const runtime::Visit visit(backend);
    keep(graph, Argument::of(std::make_shared<runtime::Storage>(
                    backend, type, backend.allocate(type, runtime::Backend::Contents::Zeros))));
  });
}

// Work is done in order, so once any read has arrived, all that was queued before it is done.
EMSCRIPTEN_KEEPALIVE int lockstep_drain(Device* device) {
  return submit_once(true, [&](Graph& graph) {
    runtime::Backend& backend = device->backend();
    const runtime::Visit visit(backend);
    const runtime::ArrayType type = runtime::list_type(ir::Element::Float32, 1, backend.target());
    auto storage = std::make_shared<runtime::Storage>(
        backend, type, backend.allocate(type, runtime::Backend::Contents::Any));
    graph.add(graph::Download{}, graph.add_literal(Argument::of(std::move(storage))));
  });
}

EMSCRIPTEN_KEEPALIVE void lockstep_throw_unseen_failure(Device* device) {
  guarded([&] {
    if (runtime::NonBlocking* const backend = device->backend().non_blocking())
      backend->throw_unseen_failure();
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_new_array(Device* device, CellType type) {
  return submit_once(false, [&](Graph& graph) {
    const runtime::Visit visit(device->backend());
    keep(graph, arrays::allocate(device->backend(), type, records()->view()).argument());
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_copy_array(Device* device, CellType type) {
  return submit_once(false, [&](Graph& graph) {
    graph.add(graph::Keep{},
              graph::add_copy(graph, device->builtins(), value_in(graph, 1), type, records()->view()));
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_write_array(Device* device) {
  return submit_once(false, [&](Graph& graph) {
    const graph::Value target = value_in(graph, 0);
    graph::add_write(graph, device->builtins(), value_in(graph, 1), target);
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_read_array(runtime::HostValue destination, bool is_awaited) {
  return submit_once(is_awaited,
                     [&](Graph& graph) { graph.add(graph::Read{adopt(destination)}, value_in(graph, 0)); });
}

EMSCRIPTEN_KEEPALIVE int lockstep_reduce(Device* device, arrays::Reduction reduction, bool has_axis,
                                         double axis, bool is_awaited) {
  return submit_once(is_awaited, [&](Graph& graph) {
    const graph::Reduce reduce{&device->builtins(), reduction,
                               has_axis ? arrays::checked_axis(records()->view(), axis) : arrays::kAllAxes,
                               !has_axis && reduction != arrays::Reduction::CumulativeSum};
    const graph::Value first = graph.add(reduce, value_in(graph, 0));
    for (int i = 0; i < graph::count_outputs(reduce); ++i) graph.add(graph::Keep{}, first + i);
  });
}

EMSCRIPTEN_KEEPALIVE bool lockstep_has_mirror(int storage) {
  return objects().storages[storage]->has_mirror();
}

EMSCRIPTEN_KEEPALIVE double lockstep_get(int storage, int position) {
  return guarded([&] { return javascript_host().get(objects().storages[storage]->mirror(), position); });
}

EMSCRIPTEN_KEEPALIVE void lockstep_set(int storage, int position, double value) {
  guarded([&] { objects().storages[storage]->set(position, value); });
}
}

}  // namespace lockstep::bindings
