#include "compile/compile.h"

#include <algorithm>

#include "compile/plan.h"
#include "glsl/print.h"
#include "ir/flow.h"
#include "ir/print.h"
#include "lower/lower.h"
#include "passes/number_params.h"
#include "passes/resolve_faults.h"
#include "passes/watch_for_cut_loops.h"
#include "wasm/print.h"

namespace lockstep::compile {
namespace {

using namespace ir;
using Group = std::vector<int>;

// Leaves a status form with the one output that it is for.
void keep_status(Function& fn, Purpose purpose, bool watches_loops) {
  passes::yield_faults(fn);
  if (watches_loops) passes::watch_for_cut_loops(fn, static_cast<int>(fn.faults.size()) - 1);
  fn.body.yields = {fn.body.yields[fn.body.yields.size() - (purpose == Purpose::FaultSite ? 2 : 1)]};
  fn.outputs = {{}};
  fn.signature.graphical = false;
}

Format format_of_results(const Function& fn, const Target& target, const Options& options) {
  if (fn.signature.graphical) return Format::Unorm8;
  if (options.purpose == Purpose::Values && options.cell_type != CellType::Float && target.has_integers()) {
    return options.cell_type == CellType::Int ? Format::Int32 : Format::Uint32;
  }
  return options.float_bytes && target.is_gl() ? Format::FloatBytes : Format::Float32;
}

// Draw buffers must be the same size, so scalars and vectors are drawn apart.
std::vector<Group> group_outputs(const std::vector<Output>& outputs, const Target& target) {
  std::vector<Group> groups;
  for (int index = 0; index < std::ssize(outputs); ++index) {
    const auto has_room = [&](const Group& group) {
      const bool is_alike = (outputs[group[0]].components > 1) == (outputs[index].components > 1);
      return !target.is_gl() || (is_alike && std::ssize(group) < target.max_draw_buffers);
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
  return part;
}

std::vector<InputUse> find_input_uses(const Function& fn, const Target& target) {
  std::vector<InputUse> uses(fn.signature.inputs.size());
  walk(fn, fn.body, [&](Id id) {
    if (fn[id].op == Op::Fetch) uses[fn[id].imm] = InputUse::Texture;
    if (fn[id].op == Op::FetchUniform) uses[fn[id].imm] = InputUse::Uniforms;
  });
  for (const Param& param : fn.params) {
    if (param.source == Param::Source::InputAddress) uses[param.index] = InputUse::Texture;
  }
  const auto textures = std::ranges::count(uses, InputUse::Texture);
  if (target.is_gl() && textures > target.max_textures) {
    throw syntax::Diagnostic{.message = "The kernel reads " + std::to_string(textures) +
                                        " arrays, but this device has " +
                                        std::to_string(target.max_textures) + " texture units",
                             .hint = "join some of the arrays into one matrix",
                             .is_range_error = true};
  }
  for (size_t i = 0; i < uses.size(); ++i) {
    if (uses[i] == InputUse::Texture) check_addressable(fn.signature.inputs[i].layout, target);
  }
  return uses;
}

std::string print_module(const Function& fn) {
  wasm::Addresses addresses{.scratch = kScratchAddress};
  for (int i = 0; i < std::ssize(fn.params); ++i) addresses.params.push_back(kParamAddress + 4 * i);
  if (addresses.params.back() >= kScratchAddress)
    throw syntax::Diagnostic{.message = "The kernel has too many arguments"};
  return wasm::print(fn, addresses);
}

Pass print_pass(Function& fn, const Output& output, const Pipeline& pipeline) {
  const Target& target = pipeline.target();
  const int floats = passes::number_params(fn, target);
  return {.code = target.is_gl() ? glsl::print(fn, target.language, output.format, floats) : print_module(fn),
          .tile = fn.tile,
          .floats = {fn.params.begin(), fn.params.begin() + floats},
          .ints = {fn.params.begin() + floats, fn.params.end()},
          .inputs = find_input_uses(fn, target),
          .ir = pipeline.options().explain ? print(fn) : ""};
}

struct Attempt {
  Compiled compiled;
  double cost = 0;
  double strain = 1;         // the greatest, where any up to 1 is as good as none
  bool should_roll = false;  // unrolling may be what left no room for a tile
};

Attempt attempt(const lower::Program& program, const Signature& signature, Pipeline pipeline) {
  const Target& target = pipeline.target();
  const Options& options = pipeline.options();
  Function fn = lower::lower(program, signature);
  pipeline.make_explicit(fn);

  const bool uses_glsl = contains(fn, fn.body, Op::Native);
  if (uses_glsl && !target.is_gl()) {
    throw syntax::Diagnostic{
        .message = "The native function '" + fn.natives[0].name + "' is GLSL, which the CPU cannot run",
        .hint = "write it in JavaScript, which runs in every mode"};
  }
  const bool may_be_cut =
      target.cuts_loops && (contains(fn, fn.body, Op::Loop) || contains(fn, fn.body, Op::LocalLoad));
  fn.faults.push_back({FaultSite::Cause::LoopCut});
  walk(fn, fn.body, [&](Id id) {
    if (fn[id].op == Op::Loop && fn.faults.back().span == syntax::Span{}) fn.faults.back().span = fn[id].span;
  });

  Attempt made{{.input_names = fn.input_names,
                .may_fault = contains(fn, fn.body, Op::Fault),
                .faults = fn.faults,
                .uses_random = contains(fn, fn.body, Op::Random)}};
  Compiled& compiled = made.compiled;
  compiled.matches_cpu = !uses_glsl && (target.has_integers() || !compiled.uses_random);
  if (options.purpose == Purpose::Values) {
    passes::ignore_faults(fn);
  } else {
    keep_status(fn, options.purpose, may_be_cut);
  }

  for (const ir::Output& declared : fn.outputs) {
    Output& output = compiled.outputs.emplace_back(
        Output{declared.name, declared.components, format_of_results(fn, target, options)});
    output.wrapped = layout_of(output, signature.grid, target).is_wrapped();
  }
  for (const Group& group : group_outputs(compiled.outputs, target)) {
    const Output& output = compiled.outputs[group[0]];
    Function part = with_outputs(fn, group);
    pipeline.choose_machine_types(part);
    Plan chosen = plan(part, output, pipeline);
    made.cost += chosen.cost;
    made.strain = std::max(made.strain, chosen.strain);
    made.should_roll |= chosen.is_cramped && chosen.has_unrolled;
    pipeline.launch(chosen.fn, output);
    if (may_be_cut) compiled.may_fault |= chosen.turns >= passes::kTurnsBeforeCut;

    Pass& pass = compiled.passes.emplace_back(print_pass(chosen.fn, output, pipeline));
    pass.outputs = group;
    pass.cost = chosen.cost;
    pass.notes = std::move(chosen.notes);
    if (target.is_gl() && contains(part, part.body, Op::Loop))
      pass.cell = std::make_shared<Function>(std::move(part));
  }
  return made;
}

}  // namespace

Compiled compile(const lower::Program& program, const Signature& signature, const Target& target,
                 const Options& options) {
  Pipeline pipeline(target, options);
  Attempt unrolled = attempt(program, signature, pipeline);
  if (!unrolled.should_roll) return std::move(unrolled.compiled);

  pipeline.may_unroll = false;
  pipeline.notes.emplace_back("loops left rolled: Direct3D would take too long to compile their copies");
  Attempt rolled = attempt(program, signature, pipeline);
  const bool is_better = std::pair(rolled.strain, rolled.cost) < std::pair(unrolled.strain, unrolled.cost);
  return std::move((is_better ? rolled : unrolled).compiled);
}

}  // namespace lockstep::compile
