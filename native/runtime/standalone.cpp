#include "runtime/standalone.h"

#include <algorithm>

#include "runtime/heap.h"
#include "runtime/params.h"

namespace lockstep::runtime {
namespace {

using Source = ir::Param::Source;

ir::Target any_machine_like(ir::Target target) {
  target.max_draw_buffers = 1;
  target.cuts_loops = false;
  target.rounds_like_cpu = false;
  target.compiles_slowly = true;
  return target;
}

/// Code for an integer array relies on its range, and lowering may have asked for the kind of any array.
bool keeps_element(const compile::Compiled& compiled, int input, ir::Element element) {
  const auto asks = [input](const ir::Requirement::Term& term) {
    return term.op == ir::Op::Param && term.param == ir::Param{Source::Element, input};
  };
  return ir::is_integer(element) || std::ranges::any_of(compiled.requirements, [&](const auto& requirement) {
           return std::ranges::any_of(requirement.terms, asks);
         });
}

std::vector<Standalone::Word> words_of(std::span<const ir::Param> params, const compile::Routine& routine,
                                       const Standalone& made, const Heap& heap, const Request& request) {
  const auto value = [&](const ir::Param& param) -> double {
    switch (param.source) {
      case Source::TargetWidth: return made.outputs[routine.outputs.front()].type.texture.width;
      case Source::InputAddress:
        return param.index < std::ssize(made.inputs) ? made.inputs[param.index].address : made.history;
      case Source::OutputAddress: return made.outputs[param.index].address;
      case Source::LastAddress: return heap.end();
      default: return value_of(param, request);
    }
  };
  std::vector<Standalone::Word> words;
  for (const ir::Param& param : params) words.push_back({param, value(param)});
  return words;
}

}  // namespace

Standalone make_standalone(Kernel& kernel, const Request& request) {
  const ir::Target target = any_machine_like(kernel.backend().target());
  Standalone made{.compiled = kernel.compile_standalone(request, target)};
  const compile::Compiled& compiled = made.compiled;
  if (compiled.sweep && target.dialect().is_gpu) {
    throw CallError{{.message = "A kernel that reads this.cells can be exported only from mode 'cpu'",
                     .hint = "toJSON saves it for any mode"}};
  }
  Heap heap;
  const auto place = [&](const ArrayType& type) -> Standalone::Array {
    return {type, target.dialect().is_gpu ? 0 : heap.allocate(bytes_of(type.layout))};
  };

  for (int i = 0; i < std::ssize(request.inputs); ++i) {
    Standalone::Input& input = made.inputs.emplace_back();
    if (!request[i].is_array()) continue;
    if (request[i].view || request[i].type().ragged) {
      throw CallError{{std::string("An exported kernel cannot take ") +
                       (request[i].view ? "a device array" : "ragged rows") + ", as '" +
                       compiled.input_names[i] + "' is"}};
    }
    const ArrayType& type = request[i].type();
    const bool is_read = compiled.reads(i);
    const bool keeps = keeps_element(compiled, i, type.element);
    input = {place(type), is_read || compiled.touches_input[i] || keeps, is_read, keeps};
  }
  for (const ArrayType& type : types_of_outputs(compiled, request.grid, target))
    made.outputs.push_back(place(type));
  if (compiled.sweep) made.history = place({compile::history_layout(*compiled.sweep, request.grid)}).address;
  for (const compile::Routine& routine : compiled.routines) {
    made.runs.push_back({words_of(routine.floats, routine, made, heap, request),
                         words_of(routine.ints, routine, made, heap, request),
                         compile::tile_counts(routine, request.grid)});
  }
  made.memory_pages = Heap::pages_for(heap.end());
  return made;
}

}  // namespace lockstep::runtime
