#include "runtime/launch.h"

#include <bit>
#include <cstring>

#include "ir/evaluate.h"
#include "runtime/params.h"
#include "runtime/sweep.h"

namespace lockstep::runtime {
namespace {

Binding bind(Storage& storage, compile::InputUse use) {
  if (use == compile::InputUse::Buffer) return {.buffer = storage.buffer().get()};
  return {.words = &storage.words(), .holds_integers = is_integer(storage.type().layout.format)};
}

double value_in(const Launch& launch, const Backend& backend, const ir::Param& param,
                const Request& request) {
  using Source = ir::Param::Source;
  switch (param.source) {
    case Source::TargetWidth: return launch.outputs[launch.routine->outputs.front()]->type.texture.width;
    case Source::InputAddress: return launch.inputs[param.index].buffer->address();
    case Source::OutputAddress: return launch.outputs[param.index]->address();
    case Source::LastAddress: return backend.last_address();
    default: return value_of(param, request);
  }
}

void make_room(Words& words, size_t count) {
  words.resize(static_cast<size_t>(ir::padded(static_cast<int64_t>(count))));
}

}  // namespace

void launch(Form& form, const Request& request, std::span<Argument> outputs) {
  // Sending an array checks its rows. One of which only a length is read has the same promise to keep.
  for (const int input : form.unread_arrays()) {
    const Host::Subject subject(form.backend().host, request.role_of(input),
                                form.compiled().input_names[input]);
    if (request[input].storage->is_argument()) request[input].storage->check_rows();
  }
  allocate_outputs(form, request.grid, outputs);
  if (form.compiled().sweep) return launch_sweep(form, request, outputs);
  for (size_t index = 0; index < form.compiled().routines.size(); ++index)
    launch_routine(form, index, request, outputs);
}

void allocate_outputs(Form& form, const ir::Grid& grid, std::span<Argument> outputs) {
  Backend& backend = form.backend();
  const std::vector<ArrayType>& types = form.output_types(grid);
  for (size_t i = 0; i < types.size(); ++i) {
    outputs[i].kind = ir::Input::Kind::Array;
    outputs[i].storage =
        std::make_shared<Storage>(backend, types[i], backend.allocate(types[i], Backend::Contents::Any));
  }
}

void launch_routine(Form& form, size_t index, const Request& request, std::span<const Argument> outputs,
                    std::optional<Part> only) {
  Backend& backend = form.backend();
  const compile::Routine& routine = form.compiled().routines[index];
  Executable& executable = *form.executables()[index];
  Launch& launch = form.launch;
  launch.routine = &routine;
  launch.grid = request.grid;
  launch.only = only;
  launch.to_host = request.to_host;
  launch.cell_cost = form.costs.of_cell(routine, request);

  launch.inputs.resize(routine.inputs.size());
  for (size_t i = 0; i < routine.inputs.size(); ++i) {
    if (routine.inputs[i] == compile::InputUse::Unused) continue;
    const Host::Subject subject(backend.host, request.role_of(i), form.compiled().input_names[i]);
    launch.inputs[i] = bind(*request[i].storage, routine.inputs[i]);
  }
  launch.outputs.resize(outputs.size());
  for (size_t i = 0; i < outputs.size(); ++i) launch.outputs[i] = outputs[i].storage->buffer().get();

  make_room(launch.floats, routine.float_words());
  for (size_t i = 0; i < routine.floats.size(); ++i) {
    const double value = value_in(launch, backend, routine.floats[i], request);
    if (routine.is_double) {
      std::memcpy(&launch.floats[2 * i], &value, sizeof value);
    } else {
      launch.floats[i] = std::bit_cast<int32_t>(static_cast<float>(value));
    }
  }
  make_room(launch.ints, routine.ints.size());
  for (size_t i = 0; i < routine.ints.size(); ++i)
    launch.ints[i] = ir::to_int32(value_in(launch, backend, routine.ints[i], request));
  backend.run(executable, launch);
}

}  // namespace lockstep::runtime
