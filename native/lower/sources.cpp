#include "lower/sources.h"

#include "base/errors.h"
#include "lower/glsl_functions.h"
#include "lower/sources.h"
#include "syntax/parse.h"

namespace lockstep::lower {
namespace {

Source source_of(Source::Role role, const Helper& helper) {
  return {role, helper.source, helper.name.empty() ? syntax::name_of_function(helper.source) : helper.name};
}

bool starts_as_javascript(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string::npos && text.substr(first).starts_with("function");
}

}  // namespace

std::vector<Source> list_sources(const Program& program) {
  std::vector<Source> sources = {
      {Source::Role::Kernel, program.source, syntax::name_of_function(program.source)}};
  for (const Helper& helper : program.helpers) sources.push_back(source_of(Source::Role::Helper, helper));
  int output = 0;
  for (const MappedFunction& mapped : program.mapped) {
    Source& source = sources.emplace_back(source_of(Source::Role::Mapped, mapped.helper));
    if (source.name.empty()) source.name = mapped.key;
    source.output = ++output;
  }
  for (const Helper& native : program.natives) sources.push_back(source_of(Source::Role::Native, native));
  sources.push_back({Source::Role::Injected, program.injected, "injected"});
  sources.push_back({Source::Role::Library, glsl_functions(), "built-in"});
  return sources;
}

Sources::Sources(const Program& program) : sources_(list_sources(program)), parsed_(sources_.size()) {}

int Sources::find(std::string_view name) const {
  for (int source = injected() - 1; source > 0; --source) {
    if (sources_[source].name == name) return source;
  }
  return -1;
}

const syntax::Node* Sources::tree(int source) {
  Parsed& parsed = parsed_[source];
  if (parsed.done) return parsed.tree;
  const auto& [role, text, name, output] = sources_[source];
  const auto parse = role >= Source::Role::Injected ? syntax::parse_script : syntax::parse_function;
  try {
    parsed.tree = &parse(text, source, arena_);
  } catch (const SourceError&) {
    if (role < Source::Role::Native || starts_as_javascript(text)) throw;
  }
  parsed.done = true;
  return parsed.tree;
}

std::string_view Sources::text_of(Span span) const {
  return sources_[span.source].text.substr(span.begin, span.end - span.begin);
}

}  // namespace lockstep::lower
