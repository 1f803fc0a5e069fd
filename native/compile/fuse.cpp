#include "compile/fuse.h"

#include <algorithm>

#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/flatten_exits.h"
#include "passes/promote_locals.h"

namespace lockstep::compile {
namespace {

using namespace ir;

// Longer code would lose its tile, and has too much work in it for a trip through memory to matter.
constexpr int kMostInstructions = 600;

// Every GPU can bind this many, beside the output.
constexpr int kMostArrays = 6;

bool is_of_input(const Param& param) {
  return param.source == Param::Source::Scalar || param.source == Param::Source::Extent ||
         param.source == Param::Source::Element;
}

bool reads_own_cell(const Function& fn, const Inst& load) {
  for (int axis = 0; axis < std::ssize(load.args); ++axis) {
    const Inst& index = fn[load.args[load.args.size() - 1 - axis]];
    if (index.op != Op::Thread || index.imm != axis) return false;
  }
  return true;
}

bool needs_only_own_cell(const Function& consumer, int input) {
  const auto describes = [&](const Param& param) { return is_of_input(param) && param.index == input; };
  bool holds = std::ranges::none_of(consumer.params, describes);
  for (const Requirement& requirement : consumer.requirements) {
    for (const Requirement::Term& term : requirement.terms)
      holds &= term.op != Op::Param || !describes(term.param);
  }
  walk(consumer, consumer.body, [&](Id id) {
    const Inst& inst = consumer[id];
    holds &= inst.op != Op::Load || inst.imm != input || reads_own_cell(consumer, inst);
  });
  return holds;
}

template <typename List>
void append(List& list, const List& more) {
  list.insert(list.end(), more.begin(), more.end());
}

Param moved_up(Param param, int first_input) {
  if (is_of_input(param)) param.index += first_input;
  return param;
}

// Appends the consumer's instructions as they are, but for their numbers.
void append_code(Function& fn, const Function& consumer, const std::vector<int>& takes) {
  const Id first_id = fn.size();
  const Id produced = fn.body.yields[0];
  const auto first_input = static_cast<int>(fn.signature.inputs.size());
  const auto renumbered = [&](Ids ids) {
    for (Id& id : ids) id += first_id;
    return ids;
  };
  for (Inst inst : consumer.insts) {
    for (Ids* const ids : {&inst.args, &inst.carried, &inst.results}) *ids = renumbered(*ids);
    for (Block& block : inst.blocks) block = {renumbered(block.insts), renumbered(block.yields)};
    if (inst.owner != kNone) inst.owner += first_id;
    if (inst.op == Op::Load && std::ranges::count(takes, inst.imm) > 0)
      inst = {.op = Op::Stored, .type = kNumber, .args = {produced}};
    if (inst.op == Op::Load) inst.imm += first_input;
    if (inst.op == Op::Param) inst.imm += static_cast<int>(fn.params.size());
    if (inst.op == Op::LocalLoad || inst.op == Op::LocalStore) inst.imm += static_cast<int>(fn.locals.size());
    fn.insts.push_back(std::move(inst));
  }
  append(fn.body.insts, renumbered(consumer.body.insts));
  fn.body.yields = renumbered(consumer.body.yields);
}

void append_interface(Interface& fn, const Interface& consumer, const std::vector<int>& takes) {
  const auto first_input = static_cast<int>(fn.signature.inputs.size());
  append(fn.signature.inputs, consumer.signature.inputs);
  for (const int input : takes) fn.signature.inputs[first_input + input] = {.kind = Input::Kind::Undefined};
  append(fn.input_names, consumer.input_names);
  append(fn.touches_input, consumer.touches_input);
  append(fn.locals, consumer.locals);
  for (const Param& param : consumer.params) fn.params.push_back(moved_up(param, first_input));
  for (Requirement requirement : consumer.requirements) {
    for (Requirement::Term& term : requirement.terms) term.param = moved_up(term.param, first_input);
    fn.requirements.push_back(std::move(requirement));
  }
  fn.outputs = consumer.outputs;
}

int64_t count_arrays(const Function& fn) {
  return std::ranges::count(fn.signature.inputs, Input::Kind::Array, &Input::kind);
}

}  // namespace

std::optional<Function> made_fusible(Function lowered) {
  if (lowered.size() > kMostInstructions || lowered.outputs.size() != 1) return std::nullopt;
  for (const Op op : {Op::Fault, Op::Random, Op::Native, Op::Cell}) {
    if (contains(lowered, lowered.body, op)) return std::nullopt;
  }
  if (passes::flatten_exits(lowered)) return std::nullopt;
  passes::promote_locals(lowered);
  return lowered;
}

bool fuse(Function& fn, const Function& consumer, const std::vector<int>& takes) {
  const bool fits = fn.size() + consumer.size() <= kMostInstructions &&
                    count_arrays(fn) + count_arrays(consumer) - std::ssize(takes) <= kMostArrays;
  if (!fits || fn.outputs[0].components != 1 ||
      !std::ranges::all_of(takes, [&](int input) { return needs_only_own_cell(consumer, input); }))
    return false;
  append_code(fn, consumer, takes);
  append_interface(fn, consumer, takes);
  fn = Rewriter(fn).run();  // which merges the leaves that both had
  return true;
}

}  // namespace lockstep::compile
