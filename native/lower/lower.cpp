#include "lower/lower.h"

#include "lower/attempts.h"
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
  ir::Function fn = make_attempts(program, sources, signature).fn;
  fn.input_names = name_inputs(sources, signature);
  return fn;
}

Parameters parameters_of(const Program& program) {
  Sources sources(program);
  return parameters_of(sources);
}

}  // namespace lockstep::lower
