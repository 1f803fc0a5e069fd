#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace lockstep::syntax {

/// The comments list a node's children. One in brackets may be null.
/// Patterns reuse the nodes that they look like: Name, Array, Object, Spread, and Assign for a default.
enum class NodeKind : uint8_t {
  Number,       ///< `number`
  String,       ///< `text`
  Name,         ///< `text`; also `this`, `true`, `false` and `null`
  Array,        ///< [element]...
  Object,       ///< Property or Spread...
  Property,     ///< key, value; a plain key is a String
  Spread,       ///< operand
  Function,     ///< List of parameters, Block, List of the patterns that `var` declares; `text` is its name
  Arrow,        ///< as Function; a bare expression is wrapped in a Block that returns it
  Unary,        ///< operand; `text` is the operator, here and below
  Prefix,       ///< target
  Postfix,      ///< target
  Binary,       ///< left, right
  Logical,      ///< left, right
  Assign,       ///< target, value
  Conditional,  ///< test, then, else
  Sequence,     ///< expression...
  Member,       ///< object, key; `a.b` has a String key, and `text` is "?." if optional
  Call,         ///< callee, argument...
  New,          ///< callee, argument...

  List,
  Block,                ///< statement...
  Declaration,          ///< Declarator...; `text` is "var", "let" or "const"
  Declarator,           ///< pattern, [value]
  FunctionDeclaration,  ///< Function
  Expression,           ///< expression
  If,                   ///< test, then, [else]
  Loop,                 ///< [first statement], [test], [update], body; `text` is "for", "while" or "do"
  ForOf,                ///< Declaration or pattern, array, body
  Switch,               ///< subject, Case...
  Case,                 ///< [label], statement...
  Break,                ///< `text` is the label, if any
  Continue,             ///< likewise
  Return,               ///< [value]
  Labelled,             ///< statement; `text` is the label
  Exception,            ///< `text` is "throw" or "try"; lowering refuses it, so its parts are dropped
};

struct Node {
  NodeKind kind = NodeKind::Block;
  Span span = {};
  std::string_view text = {};
  double number = 0;
  std::vector<const Node*> children = {};

  /// A child that cannot be null.
  const Node& operator[](size_t index) const { return *children[index]; }
  [[nodiscard]] bool is_name(std::string_view name) const { return kind == NodeKind::Name && text == name; }
};

/// Owns what a parse makes. Nodes also point into the source text, which must outlive them.
struct Arena {
  std::deque<Node> nodes;
  std::deque<std::string> words;
};

}  // namespace lockstep::syntax
