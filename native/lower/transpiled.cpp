#include "lower/transpiled.h"

#include <algorithm>

#include "lower/arrays.h"
#include "lower/calls.h"
#include "lower/limits.h"
#include "lower/members.h"
#include "lower/scopes.h"
#include "lower/values.h"
#include "syntax/token.h"

namespace lockstep::lower {
namespace {

/// Tools number their names to keep them apart: `_this2`, `_this$1`.
std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789$") + 1);
}

const Node& root_of(const Node& chain) {
  const Node* node = &chain;
  while (node->kind == NodeKind::Member || node->kind == NodeKind::Call) node = node->children[0];
  return *node;
}

}  // namespace

std::optional<Value> find_transpiler_name(Context& cx, std::string_view name) {
  name = without_number(name);
  if (name == "_this") return cx.make_named(Object::Kind::Builtin, "this");
  if (name == "__pow") return cx.make_named(Object::Kind::Builtin, "pow", "Math");
  if (syntax::is_one_of(name, "_slicedToArray __name")) return cx.make_named(Object::Kind::Builtin, name);
  return std::nullopt;
}

std::optional<Value> call_transpiler_helper(Context& cx, std::string_view name, const Values& arguments) {
  if (arguments.size() != 2) return std::nullopt;
  if (name == "__name") return arguments[0];  // esbuild's keepNames
  if (name != "_slicedToArray") return std::nullopt;

  const double count = cx.b.constant_of(to_number(cx, arguments[1])).value_or(0);
  Values elements;
  for (int i = 0; i < count && i < kMaxArrayLength; ++i)
    elements.push_back(unpack_element(cx, arguments[0], i));
  return make_array(cx, elements);
}

std::optional<Value> find_imported_helper(Context& cx, const Node& member) {
  const Node& module = root_of(member);
  if (member[1].kind != NodeKind::String || module.kind != NodeKind::Name) return std::nullopt;
  if (cx.sources.find(member[1].text) < 0 || is_defined(cx, module)) return std::nullopt;
  return find_helper(cx, member[1].text);
}

bool is_coverage_counter(const Context& cx, const Node& target) {
  const Node& root = root_of(target);
  return target.kind == NodeKind::Member && root.kind == NodeKind::Name && root.text.starts_with("cov_") &&
         find_variable(cx, root.text) == nullptr;
}

int count_hidden_parameters(const Node& function) {
  constexpr double kMostParameters = 256;
  int count = 0;
  std::vector<const Node*> pending = {&function[1]};
  while (!pending.empty()) {
    const Node* node = pending.back();
    pending.pop_back();
    if (node == nullptr || node->kind == NodeKind::Function) continue;
    if (node->kind == NodeKind::Member && (*node)[0].is_name("arguments") &&
        (*node)[1].kind == NodeKind::Number) {
      count = std::max(count, static_cast<int>(std::min((*node)[1].number + 1, kMostParameters)));
    }
    pending.insert(pending.end(), node->children.begin(), node->children.end());
  }
  return count;
}

}  // namespace lockstep::lower
