#include "lower/lower.h"

#include <algorithm>

#include "lower/calls.h"
#include "lower/inputs.h"
#include "lower/limits.h"
#include "lower/natives.h"
#include "lower/outputs.h"
#include "lower/transpiled.h"

namespace lockstep::lower {
namespace {

Parameters parameters_of(Sources& sources) {
  const Node& kernel = *sources.tree(0);
  Parameters parameters;
  bool is_optional = false;
  for (const Node* parameter : kernel[0].children) {
    const bool is_wrapped = parameter->kind == NodeKind::Assign || parameter->kind == NodeKind::Spread;
    const Node& target = is_wrapped ? (*parameter)[0] : *parameter;
    parameters.names.emplace_back(target.kind == NodeKind::Name ? target.text : sources.text_of(target.span));
    is_optional |= is_wrapped;
    if (!is_optional) ++parameters.required;
  }
  const auto hidden = static_cast<size_t>(count_hidden_parameters(kernel));
  while (parameters.names.size() < hidden) {
    parameters.names.push_back(format("arguments[{}]", {std::to_string(parameters.names.size())}));
  }
  return parameters;
}

void attempt(Context& cx, const Program& program) {
  Values arguments;
  for (const ir::Input& input : cx.signature.inputs) {
    if (input.constant_name.empty()) arguments.push_back(input_value(cx, static_cast<int>(arguments.size())));
  }
  begin_outputs(cx);
  cx.random_draws = &make_slot(cx, as_number(cx.b.number(0)));
  run_program(cx, arguments);
  finish_outputs(cx, program);
}

void refuse_observed_copy(const Context& cx) {
  const auto observed = find_observed_copy(cx.flow.events());
  if (!observed) return;
  throw syntax::Diagnostic{
      format("The array or object in {} is rebound in a branch or loop, which copies it, and this read could "
             "miss a change made through the "
             "other name",
             {cx.quote(observed->copy)}),
      observed->read, "change the elements of one array in place, or copy it yourself with slice()"};
}

std::vector<std::string> name_inputs(Sources& sources, const ir::Signature& signature) {
  const std::vector<std::string> parameters = parameters_of(sources).names;
  std::vector<std::string> names;
  for (const ir::Input& input : signature.inputs) {
    const bool is_parameter = input.constant_name.empty() && names.size() < parameters.size();
    names.push_back(is_parameter ? parameters[names.size()] : input.constant_name);
  }
  return names;
}

}  // namespace

ir::Function lower(const Program& program, const ir::Signature& signature) {
  Sources sources(program);
  Notes notes;
  for (int budget = kMaxTotalSteps;;) {
    notes.begin_attempt();
    Context cx(sources, notes, signature, std::min(budget, kMaxSteps));
    try {
      attempt(cx, program);
    } catch (const syntax::Diagnostic&) {
      // What an attempt assumed may be the cause, so only one that learnt nothing is believed.
      if (cx.deferred && !notes.is_stale()) throw *cx.deferred;
      if (cx.is_hopeless || !notes.is_stale()) throw;
    }
    budget -= cx.steps;
    if (notes.is_stale()) continue;

    if (cx.deferred) throw *cx.deferred;
    refuse_observed_copy(cx);
    cx.fn.input_names = name_inputs(sources, signature);
    cx.fn.native_source = collect_native_source(cx);
    return std::move(cx.fn);
  }
}

Parameters parameters_of(const Program& program) {
  Sources sources(program);
  return parameters_of(sources);
}

}  // namespace lockstep::lower
