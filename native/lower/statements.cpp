#include "lower/statements.h"

#include "lower/calls.h"
#include "lower/expressions.h"
#include "lower/loops.h"
#include "lower/outputs.h"
#include "lower/scopes.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

void run_declaration(Context& cx, const Node& node) {
  for (const Node* declarator : node.children) {
    const Node* initialiser = declarator->children[1];
    if (initialiser == nullptr && node.text == "var") continue;
    const Value value = initialiser != nullptr ? evaluate(cx, *initialiser) : cx.undefined();
    cx.subject = initialiser != nullptr ? initialiser->span : declarator->span;
    bind(cx, (*declarator)[0], value, Binding::Initialise);
  }
}

void run_jump(Context& cx, const Node& node) {
  const std::vector<Jump>& jumps = cx.frame->jumps;
  for (size_t i = jumps.size(); i-- > 0;) {
    if (jumps[i].kind == node.kind && jumps[i].label == node.text) return cx.flow.jump(*jumps[i].target);
  }
  cx.fail(format("{} has no loop or label to leave", {cx.quote(node.span)}));
}

void run_return(Context& cx, const Node& node) {
  const Node* operand = node.children[0];
  if (cx.frame->result != nullptr) {
    assign(cx, *cx.frame->result, operand != nullptr ? evaluate(cx, *operand) : cx.undefined());
  } else if (operand != nullptr) {
    write_result(cx, *operand);
  }
  cx.flow.jump(*cx.frame->end);
}

/// Runs `body` where `break` with this label leaves it.
void run_breakable(Context& cx, std::string_view label, Action body) {
  cx.flow.with_target(cx.site(Notes::Role::Target), [&](Target& end) {
    cx.frame->jumps.push_back({NodeKind::Break, label, &end});
    body();
    cx.frame->jumps.pop_back();
  });
}

void run_labelled(Context& cx, const Node& node) {
  std::vector<std::string_view> labels;
  const Node* body = &node;
  for (; body->kind == NodeKind::Labelled; body = body->children[0]) labels.push_back(body->text);
  if (body->kind == NodeKind::Loop || body->kind == NodeKind::ForOf) return run_loop(cx, *body, labels);
  run_breakable(cx, node.text, [&] { run_statement(cx, node[0]); });
}

/// Runs a Case, and says whether it can fall through. A closing `break` needs no jump: see run_switch.
bool run_case(Context& cx, const Node& clause) {
  for (size_t i = 1; i < clause.children.size() && cx.flow.is_reachable(); ++i) {
    if (clause[i].kind == NodeKind::Break && clause[i].text.empty()) return false;
    run_statement(cx, clause[i]);
  }
  return cx.flow.is_reachable();
}

/// Each case is an `if` of its own, taken when it matched or the one before it fell through.
void run_switch(Context& cx, const Node& node) {
  const Value subject = evaluate(cx, node[0]);
  cx.scope = &cx.make_scope(cx.scope);
  const size_t end = node.children.size();
  for (size_t i = 1; i < end; ++i) hoist(cx, node[i]);

  ir::Ids matches(end, ir::kNone);
  Id unmatched = cx.b.boolean(true);
  for (size_t i = 1; i < end; ++i) {
    const Node* label = node[i].children[0];
    if (label == nullptr) continue;
    const auto test = [&] { return as_boolean(equals(cx, subject, evaluate(cx, *label), true)); };
    matches[i] = label->children.empty()  // a literal or a name, which has no effects
                     ? cx.b.op(Op::And, unmatched, test().id)
                     : choose(cx, unmatched, test, [&] { return as_boolean(cx.b.boolean(false)); }).id;
    unmatched = cx.b.op(Op::And, unmatched, cx.b.op(Op::Not, matches[i]));
  }

  run_breakable(cx, {}, [&] {
    Id falls_in = cx.b.boolean(false);
    bool has_default = false;
    bool completes = false;
    for (size_t i = 1; i < end && cx.flow.is_reachable(); ++i) {
      has_default |= matches[i] == ir::kNone;
      const Id runs = cx.b.op(Op::Or, falls_in, matches[i] == ir::kNone ? unmatched : matches[i]);
      falls_in = cx.b.boolean(false);
      cx.flow.when(runs, [&] {
        const bool falls_out = run_case(cx, node[i]);
        if (falls_out) falls_in = runs;
        completes |= cx.flow.is_reachable() && (!falls_out || i + 1 == end);
      });
    }
    if (has_default && !completes) cx.flow.abandon();
  });
}

}  // namespace

void run_statement(Context& cx, const Node& node) {
  const Visit visit(cx, node);
  switch (node.kind) {
    case NodeKind::Block: cx.scope = &cx.make_scope(cx.scope); return run_block(cx, node);
    case NodeKind::Declaration: return run_declaration(cx, node);
    case NodeKind::Expression: return discard(cx, node[0]);
    case NodeKind::If: return run_arms(cx, node, [&](const Node& arm) { run_statement(cx, arm); });
    case NodeKind::Loop:
    case NodeKind::ForOf: return run_loop(cx, node, {});
    case NodeKind::Switch: return run_switch(cx, node);
    case NodeKind::Break:
    case NodeKind::Continue: return run_jump(cx, node);
    case NodeKind::Return: return run_return(cx, node);
    case NodeKind::Labelled: return run_labelled(cx, node);
    case NodeKind::Exception:
      cx.fail(format("'{}' is not supported in a kernel", {node.text}),
              "return a value that marks the failure");
    default: return;  // a function declaration, which was hoisted
  }
}

void run_block(Context& cx, const Node& block) {
  hoist(cx, block);
  for (const Node* statement : block.children) {
    if (cx.flow.is_reachable()) run_statement(cx, *statement);
  }
}

}  // namespace lockstep::lower
