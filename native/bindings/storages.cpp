// Textures, constants and device arrays. The one that is acted on is the first record.

#include <emscripten/em_macros.h>

#include "bindings/device.h"
#include "bindings/host.h"
#include "bindings/submit.h"
#include "graph/writes.h"
#include "runtime/lost_digits.h"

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
    graph.literal(array).storage->settle_on(device->backend());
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

EMSCRIPTEN_KEEPALIVE int lockstep_copy_array(Device* device, int recording, CellType type,
                                             bool checks_precision) {
  return guarded([&] {
    Operation copy(*device, recording);
    const arrays::Outline result{type, records()->view()};
    copy.keep(copy.graph.add(graph::Convert{&copy.forms, result, checks_precision}, value_in(copy.graph, 1)),
              result);
    return copy.submit(checks_precision && device->backend().non_blocking() != nullptr);
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_write_array(Device* device, int recording, bool fills,
                                              bool checks_precision) {
  return guarded([&] {
    Operation write(*device, recording);
    const graph::Value target = value_in(write.graph, 0);
    const graph::Value source = value_in(write.graph, 1);
    if (fills) {
      write.graph.add(
          graph::Write{.forms = &write.forms, .checks_precision = checks_precision, .fills = true},
          std::array{source, target});
    } else {
      graph::add_write(write.graph, write.forms, source, target, checks_precision);
    }
    return write.submit(checks_precision && device->backend().non_blocking() != nullptr);
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_read_array(runtime::HostValue destination, bool is_awaited) {
  return submit_once(is_awaited,
                     [&](Graph& graph) { graph.add(graph::Read{adopt(destination)}, value_in(graph, 0)); });
}

EMSCRIPTEN_KEEPALIVE int lockstep_reduce(Device* device, arrays::Method reduction, bool is_awaited) {
  return submit_once(is_awaited, [&](Graph& graph) {
    graph.add(graph::Reduce{&device->builtins(), reduction}, value_in(graph, 0));
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_derive(Device* device, int recording, arrays::Method method,
                                         int operand_count, bool has_number, double number,
                                         bool checks_precision, bool is_awaited) {
  return guarded([&] {
    Operation derive(*device, recording);
    std::vector<graph::Value> values;
    std::vector<arrays::Array> operands;
    for (int i = 0; i < operand_count; ++i)
      operands.push_back(
          arrays::Array::of(derive.graph.literal(values.emplace_back(value_in(derive.graph, i)))));
    const arrays::Derivation derivation = plan_derivation(
        method, has_number ? std::optional(number) : std::nullopt, checks_precision, operands);
    graph::Value output = derive.graph.add(graph::Derive{&derive.forms, derivation}, values);
    for (const arrays::Outline& result : derivation.results) derive.keep(output++, result);
    return derive.submit(is_awaited);
  });
}

EMSCRIPTEN_KEEPALIVE bool lockstep_has_mirror(int storage) {
  return objects().storages[storage]->has_mirror();
}

EMSCRIPTEN_KEEPALIVE double lockstep_get(int storage, int position) {
  return guarded([&] { return javascript_host().get(objects().storages[storage]->mirror(), position); });
}

EMSCRIPTEN_KEEPALIVE void lockstep_set(int storage, int position, double value, bool checks_digits) {
  guarded([&] {
    if (checks_digits) runtime::require_digits_kept(value, "The value");
    objects().storages[storage]->set(position, value);
  });
}
}

}  // namespace lockstep::bindings
