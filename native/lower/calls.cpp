#include "lower/calls.h"

#include <utility>

#include "lower/array_methods.h"
#include "lower/arrays.h"
#include "lower/builtins.h"
#include "lower/elements.h"
#include "lower/expressions.h"
#include "lower/natives.h"
#include "lower/outputs.h"
#include "lower/scopes.h"
#include "lower/statements.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;

void bind_parameters(Context& cx, const Node& parameters, const Values& arguments) {
  declare(cx, parameters, "let");
  for (size_t i = 0; i < parameters.children.size(); ++i) {
    const Node& parameter = parameters[i];
    const Visit visit(cx, parameter);
    cx.subject = parameter.span;
    if (parameter.kind == NodeKind::Spread) {
      const Values rest(arguments.begin() + static_cast<ptrdiff_t>(std::min(i, arguments.size())),
                        arguments.end());
      bind(cx, parameter[0], make_array(cx, rest), Binding::Initialise);
      continue;
    }
    Value argument = i < arguments.size() ? arguments[i] : cx.undefined();
    const Object* unusable = known(argument, Kind::Unusable);
    if (unusable != nullptr && parameter.kind == NodeKind::Assign &&
        cx.signature.inputs[unusable->input].kind == ir::Input::Kind::Undefined) {
      argument = cx.undefined();
    }
    bind(cx, parameter, argument, Binding::Initialise);
  }
}

/// Runs `function` in the present scope, which must be fresh.
void run_function(Context& cx, const Node& function, const Values& arguments, Slot* result) {
  bind_parameters(cx, function[0], arguments);
  cx.flow.with_target(cx.site(Notes::Role::Target), [&](Target& end) {
    Frame frame{cx.frame, &function, &end, result};
    Frame* caller = std::exchange(cx.frame, &frame);
    declare(cx, function[2], "var");
    run_block(cx, function[1]);
    if (result != nullptr && cx.flow.is_reachable()) assign(cx, *result, cx.undefined());
    cx.frame = caller;
  });
  cx.flow.resume();  // even after an endless loop, the caller's expression must be finished
}

/// A function's own name is visible in it. Helpers see the kernel's `this` though called without one.
void enter(Context& cx, Object& closure, const Value& self, const Values& arguments) {
  const Node& function = *closure.node;
  Scope& outer = cx.make_scope(closure.scope);
  if (!function.text.empty()) outer.variables[function.text] = &make_slot(cx, as_object(closure));
  if (function.kind != NodeKind::Arrow) {
    outer.binds_this = true;
    outer.self = (self.kinds & kObject) != 0 ? self : cx.make_named(Kind::Builtin, "this");
    outer.arguments = arguments;
  }
  cx.scope = &cx.make_scope(&outer);
}

Value inline_call(Context& cx, Object& closure, const Value& self, const Values& arguments) {
  const Node& function = *closure.node;
  for (const Frame* frame = cx.frame; frame != nullptr; frame = frame->caller) {
    if (frame->function != &function) continue;
    cx.fail(format("Recursion is not supported in a kernel: {} calls itself", {cx.quote(cx.subject)}),
            "write it as a loop, with a local array as its stack");
  }
  Slot& result = make_slot(cx);
  Note* caller = std::exchange(cx.call, &cx.site(Notes::Role::Call));
  {
    const Visit visit(cx, function);
    enter(cx, closure, self, arguments);
    run_function(cx, function, arguments, &result);
  }
  cx.call = caller;
  const Value value = read(cx, result);
  write_mapped_outputs(cx, function, value);
  return value;
}

Value call_object(Context& cx, Object& callee, const Value& self, const Values& arguments) {
  if (callee.kind == Kind::Function) return inline_call(cx, callee, self, arguments);
  if (callee.kind != Kind::Builtin) {
    cx.fail(format("{} is {}, not a function", {cx.quote(cx.subject), noun_for(as_object(callee))}));
  }
  if (callee.owner == "native") return call_native(cx, cx.sources.find(callee.name), arguments);
  return call_builtin(cx, callee, self, arguments);
}

/// `new Array(n).fill(v)` has no holes, which is worth knowing: whole numbers stay whole.
std::optional<Value> evaluate_filled_array(Context& cx, const Node& node) {
  const Node& method = node[0];
  if (method.kind != NodeKind::Member || method[1].kind != NodeKind::String || method[1].text != "fill")
    return {};
  const Node& array = method[0];
  const bool is_made_here = array.kind == NodeKind::New || array.kind == NodeKind::Call;
  if (!is_made_here || array.children.size() != 2 || !array[0].is_name("Array") || node.children.size() != 2)
    return {};
  if (array[1].kind == NodeKind::Spread || find_variable(cx, "Array") != nullptr) return {};
  const Value size = evaluate(cx, array[1]);
  const Value filler = evaluate(cx, node[1]);
  return generate_array(cx, check_length(cx, number_at(cx, size, array[1])), Element::Any,
                        [&](Id) { return filler; });
}

}  // namespace

Value make_closure(Context& cx, const Node& function, Scope* scope) {
  Object& closure = cx.make(Kind::Function);
  closure.node = &function;
  closure.scope = scope;
  closure.birth = scope->birth;  // it refers to nothing else
  for (; scope != nullptr && !scope->is_captured; scope = scope->parent) scope->is_captured = true;
  return as_object(closure);
}

std::optional<Value> find_helper(Context& cx, std::string_view name) {
  const int source = cx.sources.find(name);
  if (source < 0) return std::nullopt;
  const Node* function = cx.sources.tree(source);
  return function != nullptr ? make_closure(cx, *function, cx.globals)
                             : cx.make_named(Kind::Builtin, name, "native");
}

std::optional<Value> find_glsl_function(Context& cx, std::string_view name) {
  for (const Node* statement : (*cx.sources.tree(cx.sources.library()))[1].children) {
    if ((*statement)[0].text == name &&
        (!name.starts_with('$') || std::cmp_equal(cx.b.span.source, cx.sources.library())))
      return make_closure(cx, (*statement)[0], &cx.make_scope(nullptr));
  }
  return std::nullopt;
}

Value evaluate_call(Context& cx, const Node& node) {
  if (const auto array = evaluate_filled_array(cx, node)) return *array;
  const bool is_method = node[0].kind == NodeKind::Member;
  Access callee{cx.undefined()};
  if (is_method) {
    const Visit visit(cx, node[0]);
    callee = evaluate_member(cx, node[0]);
  } else {
    callee.member = evaluate(cx, node[0]);
  }
  const Object* builtin = known(callee.member, Kind::Builtin);
  if (node.kind == NodeKind::New && (builtin == nullptr || !element_of_constructor(builtin->name))) {
    cx.fail(format("{} cannot be made with 'new' in a kernel", {cx.quote(node[0].span)}),
            "only arrays and typed arrays can; write an object as { x, y }");
  }
  const Values arguments = evaluate_list(cx, node, 1);
  cx.subject =
      builtin != nullptr && builtin->owner == "Array.prototype" && is_method ? node[0][0].span : node[0].span;
  return call(cx, callee.member, callee.base, arguments);
}

Value call(Context& cx, const Value& callee, const Value& self, const Values& arguments) {
  if (callee.kinds == 0) return callee;
  if (callee.complaint != nullptr) return cx.defer(*callee.complaint);
  if ((callee.kinds & kObject) == 0) {
    return cx.defer(
        {format("{} is {}, not a function", {cx.quote(cx.subject), noun_for(callee)}), cx.subject});
  }
  return inspect(cx, callee, [&](Object& object, Id when) {
    const auto invoke = [&] { return call_object(cx, object, self, arguments); };
    return choose(cx, when, invoke, [&] { return cx.null(); });
  });
}

void run_program(Context& cx, const Values& arguments) {
  cx.globals = cx.scope = &cx.make_scope(nullptr);
  if (const Node* injected = cx.sources.tree(cx.sources.injected())) {
    run_function(cx, *injected, {}, &make_slot(cx));
  }
  const Node& kernel = *cx.sources.tree(0);
  const Visit visit(cx, kernel);
  enter(cx, *make_closure(cx, kernel, cx.globals).object, cx.undefined(), arguments);
  // A kernel named like one of its helpers means the helper, as it did in GPU.js.
  if (cx.sources.find(kernel.text) >= 0) cx.scope->parent->variables.clear();
  run_function(cx, kernel, arguments, nullptr);
}

}  // namespace lockstep::lower
