#include "lower/expressions.h"

#include "lower/arrays.h"
#include "lower/calls.h"
#include "lower/members.h"
#include "lower/operators.h"
#include "lower/scopes.h"
#include "lower/transpiled.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

/// A longer chain of arms is laid side by side, as nesting would cost every pass its stack.
constexpr int kMostNestedArms = 12;

bool is_long_chain(const Node& chain) {
  const Node* link = &chain;
  for (int arms = 0; arms < kMostNestedArms; ++arms) {
    link = link->children[2];
    if (link == nullptr || link->kind != chain.kind) return false;
  }
  return true;
}

void run_long_chain(Context& cx, const Node& chain, Callback<void(const Node&)> arm) {
  cx.flow.with_target(cx.site(Notes::Role::Target), [&](Target& end) {
    const Node* link = &chain;
    for (; link != nullptr && link->kind == chain.kind && cx.flow.is_reachable(); link = link->children[2]) {
      cx.flow.when(evaluate_condition(cx, (*link)[0]), [&] {
        arm((*link)[1]);
        if (cx.flow.is_reachable()) cx.flow.jump(end);
      });
    }
    if (link != nullptr && cx.flow.is_reachable()) arm(*link);
  });
}

Value evaluate_conditional(Context& cx, const Node& node) {
  if (is_long_chain(node)) {
    Slot& result = make_slot(cx);
    run_long_chain(cx, node, [&](const Node& arm) { assign(cx, result, evaluate(cx, arm)); });
    return read(cx, result);
  }
  const auto then = [&] { return evaluate(cx, node[1]); };
  return choose(cx, evaluate_condition(cx, node[0]), then, [&] { return evaluate(cx, node[2]); });
}

Value evaluate_object(Context& cx, const Node& node) {
  Object& record = make_record(cx);
  for (const Node* property : node.children) {
    const Visit visit(cx, *property);
    const Value first = evaluate(cx, (*property)[0]);
    const bool is_spread = property->kind == NodeKind::Spread;
    const Object* source = known(first, is_spread ? Object::Kind::Record : Object::Kind::Text);
    if (source == nullptr) {
      cx.defer({is_spread ? "Only an object known at compile time can be spread"
                          : "A property's key must be a name",
                property->span});
    } else if (is_spread) {
      for (const std::string_view key : source->keys)
        define_field(cx, record, key, get_property(cx, first, key));
    } else {
      define_field(cx, record, source->name, evaluate(cx, (*property)[1]));
    }
  }
  return as_object(record);
}

const Node& run_all_but_last(Context& cx, const Node& sequence) {
  for (size_t i = 0; i + 1 < sequence.children.size(); ++i) discard(cx, sequence[i]);
  return *sequence.children.back();
}

Value dispatch(Context& cx, const Node& node) {
  switch (node.kind) {
    case NodeKind::Number: return as_number(cx.b.number(node.number));
    case NodeKind::String: return cx.make_named(Object::Kind::Text, node.text);
    case NodeKind::Name: return read_name(cx, node);
    case NodeKind::Array: return make_array(cx, evaluate_list(cx, node, 0));
    case NodeKind::Object: return evaluate_object(cx, node);
    case NodeKind::Function:
    case NodeKind::Arrow: return make_closure(cx, node, cx.scope);
    case NodeKind::Unary: return evaluate_unary(cx, node);
    case NodeKind::Prefix:
    case NodeKind::Postfix: return evaluate_update(cx, node);
    case NodeKind::Binary: return evaluate_binary(cx, node);
    case NodeKind::Logical: return evaluate_logical(cx, node, Use::Value);
    case NodeKind::Assign: return evaluate_assignment(cx, node);
    case NodeKind::Conditional: return evaluate_conditional(cx, node);
    case NodeKind::Sequence: return evaluate(cx, run_all_but_last(cx, node));
    case NodeKind::Member: return evaluate_member(cx, node).member;
    case NodeKind::Call:
    case NodeKind::New: return evaluate_call(cx, node);
    default: cx.fail(format("{} is not an expression", {cx.quote(node.span)}));
  }
}

}  // namespace

Value evaluate(Context& cx, const Node& node) {
  const Visit visit(cx, node);
  const Value value = dispatch(cx, node);
  if (const Object* unusable = known(value, Object::Kind::Unusable)) {
    cx.fail(format("{} is {}, which a kernel cannot take as an argument or constant",
                   {cx.quote(node.span), unusable->name}),
            "pass a number, a boolean, an array of numbers, a texture or an image");
  }
  return value;
}

Id evaluate_number(Context& cx, const Node& node) { return number_at(cx, evaluate(cx, node), node); }

Id number_at(Context& cx, const Value& value, const Node& node) {
  const Visit visit(cx, node);
  return to_number(cx, value);
}

Id evaluate_condition(Context& cx, const Node& node) {
  if (node.kind != NodeKind::Logical) return to_boolean(cx, evaluate(cx, node));
  const Visit visit(cx, node);
  return to_boolean(cx, evaluate_logical(cx, node, Use::Condition));
}

void discard(Context& cx, const Node& node) {
  const Visit visit(cx, node);
  switch (node.kind) {
    case NodeKind::Conditional: return run_arms(cx, node, [&](const Node& arm) { discard(cx, arm); });
    case NodeKind::Sequence: return discard(cx, run_all_but_last(cx, node));
    case NodeKind::Logical: evaluate_logical(cx, node, Use::Condition); return;
    default: dispatch(cx, node);
  }
}

Access evaluate_member(Context& cx, const Node& node) {
  if (const auto helper = find_imported_helper(cx, node)) return {cx.undefined(), *helper};
  const Value base = evaluate(cx, node[0]);
  const auto member = [&] {
    const Value key = evaluate(cx, node[1]);
    const Value index =
        known(key, Object::Kind::Text) != nullptr ? key : as_number(number_at(cx, key, node[1]));
    cx.subject = node[0].span;
    return get_member(cx, base, index);
  };
  const Id is_skipped = node.text == "?." ? is_kind(cx, base, kNullish) : cx.b.boolean(false);
  return {base, choose(
                    cx, is_skipped, [&] { return cx.undefined(); }, member)};
}

Values evaluate_list(Context& cx, const Node& list, size_t first) {
  Values values;
  for (size_t i = first; i < list.children.size(); ++i) {
    const Node* item = list.children[i];
    if (item == nullptr || item->kind != NodeKind::Spread) {
      values.push_back(item == nullptr ? cx.hole() : evaluate(cx, *item));
      continue;
    }
    const Value array = evaluate(cx, (*item)[0]);
    cx.subject = (*item)[0].span;
    for (const Value& element : elements_of(cx, array)) values.push_back(element);
  }
  return values;
}

void run_arms(Context& cx, const Node& chain, Callback<void(const Node&)> arm) {
  if (is_long_chain(chain)) return run_long_chain(cx, chain, arm);
  const auto otherwise = [&] {
    if (chain.children[2] != nullptr) arm(chain[2]);
  };
  cx.flow.branch(
      evaluate_condition(cx, chain[0]), [&] { arm(chain[1]); }, otherwise);
}

}  // namespace lockstep::lower
