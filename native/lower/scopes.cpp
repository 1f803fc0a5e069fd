#include "lower/scopes.h"

#include <utility>

#include "lower/arrays.h"
#include "lower/builtins.h"
#include "lower/calls.h"
#include "lower/expressions.h"
#include "lower/members.h"
#include "lower/transpiled.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

const Scope* function_scope(const Context& cx) {
  const Scope* scope = cx.scope;
  while (scope != nullptr && !scope->binds_this) scope = scope->parent;
  return scope;
}

/// What a name means when no variable has it.
std::optional<Value> find_outer(Context& cx, std::string_view name) {
  const Scope* function = function_scope(cx);
  if (name == "this" && function != nullptr) return function->self;
  if (name == "arguments" && function != nullptr) {
    const Value list = make_array(cx, function->arguments);
    list.object->is_arguments = true;
    return list;
  }
  const bool is_users = std::cmp_not_equal(cx.b.span.source, cx.sources.library());
  if (auto helper = is_users ? find_helper(cx, name) : std::nullopt) return helper;
  if (auto builtin = find_builtin(cx, name)) return builtin;
  if (auto transpiled = find_transpiler_name(cx, name)) return transpiled;
  return find_glsl_function(cx, name);
}

[[noreturn]] void refuse_undefined(const Context& cx, std::string_view name) {
  std::string hint =
      "kernels cannot see outer variables; pass it as an argument or a constant, or add a function with "
      "addFunction";
  if (name.starts_with('_')) {
    hint =
        "if a build tool added this helper, build for a newer target or keep the kernel as a string; "
        "otherwise pass it as an argument or a constant";
  }
  if (name == "console")
    hint = "mode 'dev' runs a kernel as plain JavaScript, with the console and the debugger";
  for (const ir::Input& input : cx.signature.inputs) {
    if (input.constant_name == name) hint = format("a constant is read as this.constants.{}", {name});
  }
  cx.fail(format("Identifier is not defined: '{}'", {name}), hint);
}

Slot& initialised(const Context& cx, Slot& variable, std::string_view name) {
  if (!variable.is_initialised) cx.fail(format("'{}' is used before its declaration", {name}));
  return variable;
}

void declare_name(Context& cx, std::string_view name, std::string_view keyword) {
  const bool is_var = keyword == "var";
  Slot*& variable = cx.scope->variables[name];
  if (variable != nullptr) {
    if (is_var && variable->is_initialised) return;
    cx.fail(format("'{}' is declared twice", {name}));
  }
  variable = is_var ? &make_slot(cx, cx.undefined()) : &make_slot(cx);
  variable->is_initialised = is_var;
  variable->is_constant = keyword == "const";
}

void bind_array(Context& cx, const Node& pattern, const Value& array, Binding binding) {
  const Span subject = cx.subject;
  int position = 0;
  for (const Node* element : pattern.children) {
    cx.subject = subject;
    if (element != nullptr && element->kind == NodeKind::Spread) {
      bind(cx, (*element)[0], make_array(cx, elements_of(cx, array, position)), binding);
    } else if (element != nullptr) {
      bind(cx, *element, unpack_element(cx, array, position), binding);
    }
    ++position;
  }
}

void bind_object(Context& cx, const Node& pattern, const Value& object, Binding binding) {
  const Span subject = cx.subject;
  for (const Node* property : pattern.children) {
    const Visit visit(cx, *property);
    if (property->kind == NodeKind::Spread)
      cx.fail("A rest property is not supported in a kernel", "name each property");
    const Value key = evaluate(cx, (*property)[0]);
    cx.subject = subject;
    const Value member = get_member(cx, object, key);
    cx.subject = (*property)[0].span;
    bind(cx, (*property)[1], member, binding);
  }
}

}  // namespace

void declare(Context& cx, const Node& pattern, std::string_view keyword) {
  const Visit visit(cx, pattern);
  switch (pattern.kind) {
    case NodeKind::Name: return declare_name(cx, pattern.text, keyword);
    case NodeKind::Property: return declare(cx, pattern[1], keyword);
    case NodeKind::Assign:
    case NodeKind::Declarator:
    case NodeKind::Spread: return declare(cx, pattern[0], keyword);
    case NodeKind::Array:
    case NodeKind::Declaration:
    case NodeKind::List:
    case NodeKind::Object:
      for (const Node* part : pattern.children) {
        if (part != nullptr) declare(cx, *part, keyword);
      }
      return;
    default: cx.fail(format("{} cannot be declared", {cx.quote(pattern.span)}));
  }
}

void hoist(Context& cx, const Node& block) {
  for (const Node* statement : block.children) {
    if (statement == nullptr) continue;
    if (statement->kind == NodeKind::Declaration && statement->text != "var")
      declare(cx, *statement, statement->text);
    if (statement->kind != NodeKind::FunctionDeclaration) continue;
    const Node& function = (*statement)[0];
    const Visit visit(cx, function);
    declare_name(cx, function.text, "var");
    assign(cx, *cx.scope->variables[function.text], make_closure(cx, function, cx.scope));
  }
}

Slot* find_variable(const Context& cx, std::string_view name) {
  for (const Scope* scope = cx.scope; scope != nullptr; scope = scope->parent) {
    if (const auto found = scope->variables.find(name); found != scope->variables.end()) return found->second;
  }
  return nullptr;
}

bool is_defined(Context& cx, const Node& name) {
  return find_variable(cx, name.text) != nullptr || find_outer(cx, name.text).has_value();
}

Value read_name(Context& cx, const Node& name) {
  if (Slot* variable = find_variable(cx, name.text)) return read(cx, initialised(cx, *variable, name.text));
  if (const auto outer = find_outer(cx, name.text)) return *outer;
  refuse_undefined(cx, name.text);
}

Reference resolve(Context& cx, const Node& target) {
  if (target.kind == NodeKind::Name) return {&target};
  const Visit visit(cx, target);
  if (target.kind != NodeKind::Member) cx.fail(format("{} cannot be assigned", {cx.quote(target.span)}));
  return {&target, evaluate(cx, target[0]), evaluate(cx, target[1])};
}

Value get(Context& cx, const Reference& reference) {
  const Node& node = *reference.node;
  if (node.kind == NodeKind::Name) return evaluate(cx, node);
  const Visit visit(cx, node);
  cx.subject = node[0].span;
  return get_member(cx, reference.base, reference.key);
}

void set(Context& cx, const Reference& reference, const Value& value) {
  const Node& node = *reference.node;
  const Visit visit(cx, node);
  if (node.kind == NodeKind::Member) {
    cx.subject = node[0].span;
    return set_member(cx, reference.base, reference.key, value);
  }
  Slot* variable = find_variable(cx, node.text);
  if (variable == nullptr)
    cx.fail(format("Identifier is not defined: '{}'", {node.text}), "declare it with let");
  if (variable->is_constant)
    cx.warn(format("'{}' is a constant, which JavaScript would not let be assigned", {node.text}),
            "declare it with let");
  assign(cx, initialised(cx, *variable, node.text), value);
}

void bind(Context& cx, const Node& pattern, const Value& value, Binding binding) {
  const Visit visit(cx, pattern);
  if (pattern.kind == NodeKind::Array) return bind_array(cx, pattern, value, binding);
  if (pattern.kind == NodeKind::Object) return bind_object(cx, pattern, value, binding);
  if (pattern.kind == NodeKind::Assign && pattern.text == "=") {
    const auto fallback = [&] { return evaluate(cx, pattern[1]); };
    const Value given = choose(cx, is_kind(cx, value, kUndefined), fallback, [&] { return value; });
    return bind(cx, pattern[0], given, binding);
  }
  if (binding == Binding::Assign || pattern.kind != NodeKind::Name)
    return set(cx, resolve(cx, pattern), value);
  Slot& variable = *find_variable(cx, pattern.text);
  variable.is_initialised = true;
  assign(cx, variable, value);
}

}  // namespace lockstep::lower
