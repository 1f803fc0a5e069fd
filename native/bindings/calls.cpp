// Kernels and their calls. A call is in the records: its header, its arguments, and then its constants.

#include <emscripten/bind.h>
#include <emscripten/em_macros.h>

#include <bit>

#include "bindings/device.h"
#include "bindings/host.h"
#include "bindings/reports.h"
#include "bindings/submit.h"
#include "cpu/backend.h"
#include "graph/writes.h"
#include "math/random.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;
using graph::Graph;
using graph::Value;

runtime::Kernel& kernel_at(int number) { return *objects().kernels[number]; }

cpu::Backend::Threads allow_threads(int count) { return {cpu::Backend::shared(javascript_host()), count}; }

int argument_count() { return static_cast<int>(records()->value); }

/// The values of `count` records from `first`, in a list that is good until the next is asked for.
std::span<const Value> values_in(Graph& graph, int first, int count) {
  static std::vector<Value> values;
  values.clear();
  for (int i = 0; i < count; ++i) values.push_back(value_in(graph, first + i));
  return values;
}

int count_inputs(int kernel) { return argument_count() + kernel_at(kernel).constant_count(); }

Value add_call(Graph& graph, int kernel) {
  const ir::Grid grid = records()->grid();
  return graph.add(graph::Call{objects().kernels[kernel], argument_count(), grid},
                   values_in(graph, 1, count_inputs(kernel)));
}

/// Gives `action` the call, for what does not run it.
template <typename Action>
auto with_request(int kernel, runtime::Visit& visit, const Action& action) {
  const ir::Grid grid = records()->grid(kernel_at(kernel).settings().fold != ir::Fold::None);
  std::vector<runtime::Argument> arguments;
  std::vector<const runtime::Argument*> inputs;
  runtime::Backend& backend = kernel_at(kernel).backend();
  for (int i = 0; i < count_inputs(kernel); ++i) {
    runtime::Argument argument = records()[1 + i].argument();
    // Only its type counts, so the copy needs no contents.
    if (argument.storage && !kernel_at(kernel).can_read(*argument.storage))
      argument = runtime::moved_to(backend, argument, runtime::HostRef::borrow(-1),
                                   kernel_at(kernel).settings().precision);
    arguments.push_back(std::move(argument));
  }
  for (const runtime::Argument& argument : arguments) inputs.push_back(&argument);
  visit.go_to(backend);
  return action(kernel_at(kernel), runtime::Request{inputs, argument_count(), grid});
}

template <typename Action>
val report(int kernel, const Action& action) {
  return guarded([&] {
    runtime::Visit visit;
    return with_request(kernel, visit, action);
  });
}

val explain(int number) {
  return report(number, [](runtime::Kernel& kernel, const runtime::Request& request) {
    return explanation_of(kernel.explain(request), kernel.backend().target());
  });
}

val describe_call(int number) {
  return report(number, [](runtime::Kernel& kernel, const runtime::Request& request) {
    return description_of(runtime::make_standalone(kernel, request), request, kernel.backend().target());
  });
}

val cap_loops(int number) {
  return report(number, [](runtime::Kernel& kernel, const runtime::Request& request) {
    const std::optional<lower::Program> program = kernel.with_capped_loops(request);
    return program ? texts_of(*program) : val::null();
  });
}

void set_constants(int kernel, val names) {
  std::vector<std::string> list(names["length"].as<int>());
  for (size_t i = 0; i < list.size(); ++i) list[i] = names[static_cast<int>(i)].as<std::string>();
  kernel_at(kernel).set_constants(std::move(list));
}

val next_seed(int kernel) {
  const runtime::Seed seed = kernel_at(kernel).next_seed();
  return int_list(seed);
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE int lockstep_call(int kernel, bool keeps, bool is_awaited, int first_spare,
                                       int threads) {
  const auto allowed = allow_threads(threads);
  return submit_once(is_awaited, [&](Graph& graph) {
    const Value first = add_call(graph, kernel);
    for (int i = 0; i < kernel_at(kernel).output_count(); ++i) {
      if (keeps) {
        graph.add(graph::Keep{}, first + i);
      } else {
        graph.add(graph::Download{first_spare == runtime::kNoHostValue ? first_spare : first_spare - i},
                  first + i);
      }
    }
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_call_into(Device* device, int recording, int kernel, int index_lists,
                                            runtime::Combine combine, bool has_vectors, bool checks_precision,
                                            bool is_awaited) {
  return guarded([&] {
    Operation into(*device, recording);
    const int inputs = count_inputs(kernel);
    const std::span<const Value> values = values_in(into.graph, 1, inputs + 1 + index_lists);
    graph::add_into(into.graph, {&into.forms, combine, has_vectors, checks_precision},
                    {objects().kernels[kernel], argument_count()}, values.first(inputs), values[inputs],
                    values.last(index_lists));
    return into.submit(is_awaited);
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_call_map(Device* device, int recording, int kernel, bool is_awaited) {
  return guarded([&] {
    Operation map(*device, recording);
    const int inputs = count_inputs(kernel);
    const arrays::Outline result{kernel_at(kernel).settings().cell_type, records()[1 + inputs].view()};
    map.keep(graph::add_map(map.graph, map.forms, {objects().kernels[kernel], argument_count()},
                            values_in(map.graph, 1, inputs), result),
             result);
    return map.submit(is_awaited);
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_call_total(Device* device, int kernel, bool is_awaited, int threads) {
  const auto allowed = allow_threads(threads);
  return submit_once(is_awaited, [&](Graph& graph) {
    const graph::Call call{objects().kernels[kernel], argument_count(), records()->grid(true)};
    graph.add(graph::Total{call, &device->builtins()}, values_in(graph, 1, count_inputs(kernel)));
  });
}

EMSCRIPTEN_KEEPALIVE int lockstep_prepare(int number, bool is_awaited) {
  return submit(is_awaited, [&](runtime::Pending& pending) {
    with_request(number, pending.visit, [&](runtime::Kernel& kernel, const runtime::Request& request) {
      kernel.prepare(request, pending);
    });
  });
}

EMSCRIPTEN_KEEPALIVE bool lockstep_repays_trip(int number, int threads) {
  return guarded([&] {
    runtime::Visit visit;
    return with_request(number, visit, [&](runtime::Kernel& kernel, const runtime::Request& request) {
      return kernel.repays_trip(request, threads);
    });
  });
}

EMSCRIPTEN_KEEPALIVE void lockstep_seed_random(int kernel, double seed) {
  kernel_at(kernel).seed_random(std::bit_cast<uint64_t>(seed));
}

EMSCRIPTEN_KEEPALIVE double lockstep_draw(int first_seed, int second_seed, int cell, int drawn) {
  return math::draw({first_seed, second_seed}, cell, drawn);
}

// Recording.

EMSCRIPTEN_KEEPALIVE int lockstep_new_graph() { return objects().graphs.add(std::make_unique<Graph>()); }

EMSCRIPTEN_KEEPALIVE int lockstep_add_input(int graph) { return objects().graphs[graph]->add_input(); }

EMSCRIPTEN_KEEPALIVE int lockstep_add_call(int graph, int kernel) {
  return guarded([&] { return add_call(*objects().graphs[graph], kernel); });
}

EMSCRIPTEN_KEEPALIVE void lockstep_add_download(int graph, int value) {
  objects().graphs[graph]->add(graph::Download{}, value);
}

EMSCRIPTEN_KEEPALIVE int lockstep_submit_graph(int number, int threads) {
  const auto allowed = allow_threads(threads);
  return submit(true, [&](runtime::Pending& pending) {
    Graph& graph = *objects().graphs[number];
    for (size_t i = 0; i < graph.input_count(); ++i) graph.set_input(i, records()[i].argument());
    graph.submit(pending);
  });
}
}

EMSCRIPTEN_BINDINGS(lockstep_calls) {
  emscripten::function("setConstants", set_constants);
  emscripten::function("explain", explain);
  emscripten::function("describe", describe_call);
  emscripten::function("capLoops", cap_loops);
  emscripten::function("nextSeed", next_seed);
}

}  // namespace lockstep::bindings
