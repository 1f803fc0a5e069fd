#include "compile/compile.h"

#include <algorithm>

#include "base/errors.h"
#include "compile/plan.h"
#include "compile/sweep.h"
#include "ir/flow.h"
#include "ir/print.h"
#include "passes/expand_math.h"
#include "passes/number_params.h"
#include "passes/remove_dead_code.h"
#include "passes/resolve_faults.h"
#include "passes/sweep_draws.h"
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
    if (fn[id].op == Op::Fetch || fn[id].op == Op::BufferLoad || fn[id].op == Op::InputStore)
      uses[fn[id].imm] = InputUse::Buffer;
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
          .is_double = fn.signature.is_double,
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

class RoutineMaker {
 public:
  RoutineMaker(Attempt& made, const Stages& stages, bool may_be_cut, bool reports_faults)
      : made_(made), stages_(stages), may_be_cut_(may_be_cut), reports_faults_(reports_faults) {}

  // Of a recurrence on WebGL.
  void add_step(const Function& fn) {
    const Sweep& sweep = *made_.compiled.sweep;
    Stages stages = stages_;
    Function step = with_outputs(fn, {});
    stages.choose_machine_types(step);
    passes::expand_math(step, stages.target());
    passes::draw_step(step, history_grid(sweep, fn.signature.grid));
    const bool is_wrapped = fn.signature.inputs[fn.recurrence.first_input].texture.is_wrapped();
    const Output history{.format = sweep.format, .wrapped = is_wrapped};
    add(step, plan(step, history, stages), history, {0});
  }

  void add_outputs(const Function& fn, const Group& group) {
    const Compiled& compiled = made_.compiled;
    const Output& output = compiled.outputs[group[0]];
    Stages stages = stages_;
    Function part = with_outputs(fn, group);
    stages.choose_machine_types(part);
    if (compiled.sweep && !stages.target().dialect().has_textures)
      return add(part, plan_sweep(part, stages), output, group);
    if (compiled.sweep) {
      passes::expand_math(part, stages.target());
      passes::draw_outputs(part, grid_of_outputs(compiled, fn.signature.grid));
      passes::remove_dead_code(part);
    }
    add(part, plan(part, output, stages), output, group);
  }

 private:
  void add(Function& cell, Plan chosen, const Output& output, const Group& group) {
    made_.cost += chosen.cost;
    made_.strain = std::max(made_.strain, chosen.strain);
    made_.should_roll |= chosen.is_cramped && chosen.has_unrolled;
    stages_.launch(chosen.fn, output, chosen.notes);

    // Taking a loop in chunks, to share its loads, adds turns but never doubles them.
    const double turns = chosen.turns * (contains(chosen.fn, chosen.fn.body, Op::Barrier) ? 2 : 1);
    if (may_be_cut_ && turns >= passes::kTurnsBeforeCut) {
      made_.compiled.may_fault = true;
      made_.must_watch = reports_faults_;
    }

    Routine& routine = made_.compiled.routines.emplace_back(print_routine(chosen.fn, output, stages_));
    routine.outputs = group;
    routine.sweeps_rows = made_.compiled.sweep && !stages_.target().dialect().is_gpu;
    routine.steps_at_once = chosen.steps_at_once;
    routine.cost = chosen.cost;
    routine.notes = std::move(chosen.notes);
    if (stages_.recipe().has_watchdog && contains(cell, cell.body, Op::Loop))
      routine.cell = std::make_shared<Function>(std::move(cell));
  }

  Attempt& made_;
  const Stages& stages_;
  bool may_be_cut_;
  bool reports_faults_;
};

// A GPU gives each of its thousands of threads a copy.
void refuse_long_local_arrays(const Function& fn, const Stages& stages) {
  constexpr int kLongest = 4096;
  constexpr int kMostInAll = 4 * kLongest;
  int longest = 0;
  int total = 0;
  for (const Local& local : fn.locals) {
    longest = std::max(longest, local.length);
    total += local.length > 1 ? local.length : 0;
  }
  if (longest <= kLongest && total <= kMostInAll) return;
  throw SourceError{{.message = std::string("Local arrays are too large for ") + stages.recipe().runs_on +
                                ": the limit is 4096 elements in one, and 16384 in all",
                     .hint = "mode 'cpu' has room for more; or pass tables as arguments or constants"}};
}

Attempt attempt(Function fn, Stages stages, bool watches_loops = false) {
  const Target& target = stages.target();
  const Options& options = stages.options();
  if (target.dialect().is_gpu) refuse_long_local_arrays(fn, stages);
  const int cell_components = fn.outputs[0].components;
  stages.make_explicit(fn);
  refuse_if_too_large(fn);
  const std::optional<Sweep> sweep =
      fn.recurrence.components.empty() ? std::nullopt : std::optional(prepare_sweep(fn, stages));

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
                .sweep = sweep,
                .cell_components = cell_components,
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

  const Element element = stages.element_of_results(fn);
  for (ir::Output& declared : fn.outputs) {
    declared.is_dense =
        options.prefers_dense && sweep && !target.dialect().is_gpu && declared.components == 1;
    Output& output = compiled.outputs.emplace_back(
        Output{declared.name, declared.components, element, target.format_of(element, options.precision)});
    output.is_dense = declared.is_dense;
    output.wrapped = texture_of(output, grid_of_outputs(compiled, fn.signature.grid), target).is_wrapped();
  }
  RoutineMaker maker(made, stages, may_be_cut, reports_faults);
  if (compiled.sweep && target.dialect().has_textures) maker.add_step(fn);
  for (const Group& group : group_outputs(compiled.outputs, target)) maker.add_outputs(fn, group);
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
  if (rolled.must_watch) return std::move(unrolled.compiled);  // whose fewer turns no driver cuts
  const bool is_better = std::pair(rolled.strain, rolled.cost) < std::pair(unrolled.strain, unrolled.cost);
  return std::move((is_better ? rolled : unrolled).compiled);
}

}  // namespace lockstep::compile
