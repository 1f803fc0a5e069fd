#include "lower/loops.h"

#include <cmath>

#include "lower/calls.h"
#include "lower/expressions.h"
#include "lower/members.h"
#include "lower/scopes.h"
#include "lower/statements.h"

namespace lockstep::lower {
namespace {

using Labels = std::vector<std::string_view>;

void run_body(Context& cx, const Node& body, const Labels& labels, Target& exit) {
  cx.flow.with_target(cx.site(Notes::Role::Target), [&](Target& next) {
    std::vector<Jump>& jumps = cx.frame->jumps;
    const size_t outer = jumps.size();
    for (size_t i = 0; i <= labels.size(); ++i) {
      const std::string_view label = i < labels.size() ? labels[i] : "";
      jumps.push_back({NodeKind::Break, label, &exit});
      jumps.push_back({NodeKind::Continue, label, &next});
    }
    run_statement(cx, body);
    jumps.resize(outer);
  });
}

/// The side of a comparison that comes from constants and sizes, if `condition` has just one such.
Id fixed_bound(Context& cx, Id condition) {
  const ir::Inst& test = cx.b[condition];
  if (test.op == Op::Not) return fixed_bound(cx, test.args[0]);
  if ((test.op == Op::Less || test.op == Op::LessEqual || test.op == Op::Equal) &&
      !cx.sizes.peek(condition)) {
    for (const Id side : test.args) {
      if (cx.sizes.is_made_of_sizes(side)) return side;
    }
  }
  cx.sizes.miss_constant();
  return ir::kNone;
}

/// Whether a `for` with this test runs to its end in spite of loopMaxIterations.
bool is_exempt(Context& cx, const Node& loop, Id condition, const Target& exit) {
  const Id bound = exit.is_unrolled_loop ? ir::kNone : fixed_bound(cx, condition);
  if (bound == ir::kNone && !exit.is_unrolled_loop) return false;
  const auto reach = bound == ir::kNone ? std::nullopt : cx.sizes.peek(bound);
  if (!reach || std::abs(*reach) >= cx.signature.loop_max_iterations) {
    cx.loop_endings.push_back({cx.b.span, loop[3].span.begin, false});
  }
  return true;
}

void cut_at_maximum(Context& cx, const Node& loop, Slot& turns, Target& exit) {
  cx.loop_endings.push_back({cx.b.span, loop[3].span.begin, true});
  const Id done = read(cx, turns).id;
  cx.flow.leave_unless(cx.b.op(Op::Less, done, cx.b.number(cx.signature.loop_max_iterations)), exit);
  if (cx.flow.is_reachable()) assign(cx, turns, as_number(cx.b.op(Op::Add, done, cx.b.number(1))));
}

/// Each turn of a `for` has variables of its own, which only a closure can tell. The loop goes on with
/// the same slots in a new scope, and the closures so far are left with copies.
void begin_turn(Context& cx) {
  Scope& ended = *cx.scope;
  if (!ended.is_captured) return;
  cx.scope = &cx.make_scope(ended.parent);
  cx.scope->variables = ended.variables;
  for (auto& [name, variable] : ended.variables) {
    if (!variable->is_constant) variable = &make_slot(cx, read(cx, *variable));
  }
}

void run_plain_loop(Context& cx, const Node& node, const Labels& labels) {
  const Node* first = node.children[0];
  const Node* test = node.children[1];
  const Node* update = node.children[2];
  if (first != nullptr) {
    if (first->kind == NodeKind::Declaration && first->text != "var") declare(cx, *first, first->text);
    run_statement(cx, *first);
    begin_turn(cx);
  }
  Slot* turns = cx.signature.loop_max_iterations > 0 ? &make_slot(cx, as_number(cx.b.number(0))) : nullptr;
  const bool tests_last = node.text == "do";

  const bool is_counted = test != nullptr && update != nullptr;
  cx.flow.loop(cx.site(Notes::Role::Loop), is_counted ? Unroll::IfNoted : Unroll::Never, [&](Target& exit) {
    cx.step();
    bool is_capped = turns != nullptr;
    if (test != nullptr && !tests_last) {
      const Id condition = evaluate_condition(cx, *test);
      if (is_capped && node.text == "for") is_capped = !is_exempt(cx, node, condition, exit);
      cx.flow.leave_unless(condition, exit);
    }
    if (cx.flow.is_reachable() && is_capped) cut_at_maximum(cx, node, *turns, exit);
    if (cx.flow.is_reachable()) run_body(cx, node[3], labels, exit);
    if (cx.flow.is_reachable()) begin_turn(cx);
    if (cx.flow.is_reachable() && update != nullptr) discard(cx, *update);
    if (cx.flow.is_reachable() && tests_last) cx.flow.leave_unless(evaluate_condition(cx, *test), exit);
  });
}

void run_for_of(Context& cx, const Node& node, const Labels& labels) {
  const Node& target = node[0];
  const bool declares = target.kind == NodeKind::Declaration;
  const Value array = evaluate(cx, node[1]);
  cx.subject = node[1].span;
  for_each_element(cx, array, Visits::AlsoAppended, [&](const Value& element, Id, Target& exit) {
    const Visit visit(cx, node);
    cx.scope = &cx.make_scope(cx.scope);
    if (declares && target.text != "var") declare(cx, target, target.text);
    bind(cx, declares ? target[0][0] : target, element, declares ? Binding::Initialise : Binding::Assign);
    run_body(cx, node[2], labels, exit);
  });
}

}  // namespace

void run_loop(Context& cx, const Node& node, const Labels& labels) {
  cx.scope = &cx.make_scope(cx.scope);
  if (node.kind == NodeKind::ForOf) return run_for_of(cx, node, labels);
  run_plain_loop(cx, node, labels);
}

}  // namespace lockstep::lower
