#include "compile/compile.h"

#include <algorithm>

#include "base/errors.h"
#include "compile/plan.h"
#include "ir/flow.h"
#include "ir/print.h"
#include "passes/number_params.h"
#include "passes/resolve_faults.h"
#include "passes/watch_for_cut_loops.h"

namespace lockstep::compile {
namespace {

using namespace ir;
using Group = std::vector<int>;

void yield_status(Function& fn, bool watches_loops) {
  passes::yield_faults(fn);
  if (watches_loops) passes::watch_for_cut_loops(fn, static_cast<int>(fn.faults.size()) - 1);
}

// Leaves a status form with its two outputs, in place of the kernel's.
void keep_only_status(Function& fn) {
  fn.body.yields.erase(fn.body.yields.begin(), fn.body.yields.end() - 2);
  fn.outputs = {{}, {}};
  fn.signature.graphical = false;
}

Element element_of_results(const Function& fn, const Options& options) {
  if (fn.signature.graphical) return Element::Pixel;
  return options.purpose == Purpose::Status ? Element::Float32 : element_of(options.cell_type);
}

// Draw buffers must be the same size, so scalars and vectors are drawn apart.
std::vector<Group> group_outputs(const std::vector<Output>& outputs, const Target& target) {
  std::vector<Group> groups;
  for (int index = 0; index < std::ssize(outputs); ++index) {
    const auto has_room = [&](const Group& group) {
      const bool is_alike = (outputs[group[0]].components > 1) == (outputs[index].components > 1);
      const Dialect& dialect = target.dialect();
      return (is_alike || !dialect.has_textures) &&
             (!dialect.is_gpu || std::ssize(group) < target.max_draw_buffers);
    };
    const auto group = std::ranges::find_if(groups, has_room);
    (group == groups.end() ? groups.emplace_back() : *group).push_back(index);
  }
  return groups;
}

Function with_outputs(const Function& fn, const Group& group) {
  Function part = fn;
  part.outputs.clear();
  part.body.yields.clear();
  auto first = fn.body.yields.begin();
  for (int index = 0; index < std::ssize(fn.outputs); first += fn.outputs[index++].components) {
    if (std::ranges::count(group, index) == 0) continue;
    part.outputs.push_back(fn.outputs[index]);
    part.body.yields.insert(part.body.yields.end(), first, first + fn.outputs[index].components);
  }
  if (fn.yields_status) part.body.yields.insert(part.body.yields.end(), first, first + 2);
  return part;
}

std::vector<InputUse> find_input_uses(const Function& fn, const Target& target) {
  std::vector<InputUse> uses(fn.signature.inputs.size());
  walk(fn, fn.body, [&](Id id) {
    if (fn[id].op == Op::Fetch || fn[id].op == Op::BufferLoad) uses[fn[id].imm] = InputUse::Buffer;
    if (fn[id].op == Op::FetchUniform) uses[fn[id].imm] = InputUse::Uniforms;
  });
  for (const Param& param : fn.params) {
    if (param.source == Param::Source::InputAddress) uses[param.index] = InputUse::Buffer;
  }
  const auto textures = std::ranges::count(uses, InputUse::Buffer);
  if (target.dialect().has_textures && textures > target.max_textures) {
    throw CallError{{.message = "The kernel reads " + std::to_string(textures) +
                                " arrays, but this device has " + std::to_string(target.max_textures) +
                                " texture units",
                     .hint = "join some of the arrays into one matrix",
                     .is_range_error = true}};
  }
  for (size_t i = 0; i < uses.size(); ++i) {
    const Input& input = fn.signature.inputs[i];
    if (uses[i] == InputUse::Buffer) check_addressable(input.layout, input.texture, target);
  }
  return uses;
}

Routine print_routine(Function& fn, const Output& output, const Stages& stages) {
  const Target& target = stages.target();
  const int floats = passes::number_params(fn, target);
  refuse_if_too_large(fn);
  return {.code = stages.recipe().print(fn, target, output, floats),
          .tile = fn.tile,
          .workgroup = fn.workgroup,
          .reports_faults = contains(fn, fn.body, Op::Report),
          .floats = {fn.params.begin(), fn.params.begin() + floats},
          .ints = {fn.params.begin() + floats, fn.params.end()},
          .inputs = find_input_uses(fn, target),
          .ir = stages.options().explain ? print(fn) : ""};
}

struct Attempt {
  Compiled compiled;
  double cost = 0;
  double strain = 1;         // the greatest, where any up to 1 is as good as none
  bool should_roll = false;  // unrolling may be what left no room for a tile
  bool must_watch = false;   // for a cut loop, and does not
};

Attempt attempt(Function fn, Stages stages, bool watches_loops = false) {
  const Target& target = stages.target();
  const Options& options = stages.options();
  stages.make_explicit(fn);
  refuse_if_too_large(fn);

  const bool uses_glsl = contains(fn, fn.body, Op::Native);
  if (uses_glsl && !stages.recipe().runs_glsl) {
    throw SourceError{{.message = "The native function '" + fn.natives[0].name + "' is GLSL, which " +
                                  stages.recipe().runs_on + " cannot run",
                       .hint = "write it in JavaScript, which runs in every mode"}};
  }
  const bool may_be_cut =
      target.cuts_loops && (contains(fn, fn.body, Op::Loop) || contains(fn, fn.body, Op::LocalLoad));
  fn.faults.push_back({FaultSite::Cause::LoopCut});
  walk(fn, fn.body, [&](Id id) {
    if (fn[id].op == Op::Loop && fn.faults.back().span == Span{}) fn.faults.back().span = fn[id].span;
  });

  Attempt made{{.input_names = fn.input_names,
                .touches_input = fn.touches_input,
                .requirements = fn.requirements,
                .may_fault = contains(fn, fn.body, Op::Fault),
                .faults = fn.faults,
                .uses_random = contains(fn, fn.body, Op::Random)}};
  Compiled& compiled = made.compiled;
  compiled.matches_cpu = !uses_glsl && (target.has_integers() || !compiled.uses_random);
  const bool reports_faults = options.purpose == Purpose::Values && target.dialect().has_atomics;
  if (options.purpose == Purpose::Status) {
    yield_status(fn, may_be_cut);
    keep_only_status(fn);
  } else if (reports_faults && (compiled.may_fault || watches_loops)) {
    yield_status(fn, watches_loops);
    fn.yields_status = compiled.may_fault = true;
  } else {
    passes::ignore_faults(fn);
  }

  const Element element = element_of_results(fn, options);
  for (const ir::Output& declared : fn.outputs) {
    Output& output = compiled.outputs.emplace_back(Output{declared.name, declared.components, element,
                                                          target.format_of(element, options.prefers_bytes)});
    output.wrapped = texture_of(output, fn.signature.grid, target).is_wrapped();
  }
  for (const Group& group : group_outputs(compiled.outputs, target)) {
    const Output& output = compiled.outputs[group[0]];
    Function part = with_outputs(fn, group);
    stages.choose_machine_types(part);
    Plan chosen = plan(part, output, stages);
    made.cost += chosen.cost;
    made.strain = std::max(made.strain, chosen.strain);
    made.should_roll |= chosen.is_cramped && chosen.has_unrolled;
    stages.launch(chosen.fn, output, chosen.notes);
    // Taking a loop in chunks, to share its loads, adds turns but never doubles them.
    const double turns = chosen.turns * (contains(chosen.fn, chosen.fn.body, Op::Barrier) ? 2 : 1);
    if (may_be_cut && turns >= passes::kTurnsBeforeCut) {
      compiled.may_fault = true;
      made.must_watch = reports_faults;
    }

    Routine& routine = compiled.routines.emplace_back(print_routine(chosen.fn, output, stages));
    routine.outputs = group;
    routine.cost = chosen.cost;
    routine.notes = std::move(chosen.notes);
    if (stages.recipe().has_watchdog && contains(part, part.body, Op::Loop))
      routine.cell = std::make_shared<Function>(std::move(part));
  }
  return made;
}

}  // namespace

Compiled compile(const Function& lowered, const Target& target, const Options& options) {
  Stages stages(target, options);
  Attempt unrolled = attempt(lowered, stages);
  if (unrolled.must_watch) return attempt(lowered, stages, true).compiled;
  if (!unrolled.should_roll) return std::move(unrolled.compiled);

  stages.may_unroll = false;
  stages.notes.emplace_back("loops left rolled: Direct3D would take too long to compile their copies");
  Attempt rolled = attempt(lowered, stages);
  const bool is_better = std::pair(rolled.strain, rolled.cost) < std::pair(unrolled.strain, unrolled.cost);
  return std::move((is_better ? rolled : unrolled).compiled);
}

}  // namespace lockstep::compile
