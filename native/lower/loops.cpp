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

/// Whether `condition` compares something with a constant.
bool has_constant_bound(const Context& cx, Id condition) {
  const ir::Inst& test = cx.b[condition];
  if (test.op == Op::Not) return has_constant_bound(cx, test.args[0]);
  if (test.op != Op::Less && test.op != Op::LessEqual && test.op != Op::Equal) return false;
  return cx.b.constant_of(test.args[0]) || cx.b.constant_of(test.args[1]);
}

/// An explicit loopMaxIterations ends every loop but a `for` with a constant bound.
void cut_at_maximum(Context& cx, Slot& turns, Target& exit) {
  const Id done = read(cx, turns).id;
  cx.flow.leave_unless(cx.b.op(Op::Less, done, cx.b.number(cx.signature.loop_max_iterations)), exit);
  if (cx.flow.is_reachable()) assign(cx, turns, as_number(cx.b.op(Op::Add, done, cx.b.number(1))));
}

void run_plain_loop(Context& cx, const Node& node, const Labels& labels) {
  const Node* first = node.children[0];
  const Node* test = node.children[1];
  const Node* update = node.children[2];
  if (first != nullptr) {
    if (first->kind == NodeKind::Declaration && first->text != "var") declare(cx, *first, first->text);
    run_statement(cx, *first);
  }
  Slot* turns = cx.signature.loop_max_iterations > 0 ? &make_slot(cx, as_number(cx.b.number(0))) : nullptr;
  const bool tests_last = node.text == "do";

  const bool is_counted = test != nullptr && update != nullptr;
  cx.flow.loop(cx.site(Notes::Role::Loop), is_counted ? Unroll::IfNoted : Unroll::Never, [&](Target& exit) {
    cx.step();
    bool is_capped = turns != nullptr;
    if (test != nullptr && !tests_last) {
      const Id condition = evaluate_condition(cx, *test);
      if (node.text == "for" && (exit.is_unrolled_loop || has_constant_bound(cx, condition)))
        is_capped = false;
      cx.flow.leave_unless(condition, exit);
    }
    if (cx.flow.is_reachable() && is_capped) cut_at_maximum(cx, *turns, exit);
    if (cx.flow.is_reachable()) run_body(cx, node[3], labels, exit);
    if (cx.flow.is_reachable() && update != nullptr) discard(cx, *update);
    if (cx.flow.is_reachable() && tests_last) cx.flow.leave_unless(evaluate_condition(cx, *test), exit);
  });
}

void run_for_of(Context& cx, const Node& node, const Labels& labels) {
  const Node& target = node[0];
  const bool declares = target.kind == NodeKind::Declaration;
  const Value array = evaluate(cx, node[1]);
  cx.subject = node[1].span;
  for_each_element(cx, array, Appended::Visited, [&](const Value& element, Id, Target& exit) {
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
