#include <array>

#include "syntax/parser.h"

namespace lockstep::syntax {
namespace {

/// Binary operators, from the loosest binding to the tightest.
constexpr std::array<std::string_view, 11> kPrecedence = {
    "|| ??", "&&", "|", "^", "&", "== != === !==", "< > <= >=", "<< >> >>>", "+ -", "* / %", "**"};
constexpr int kLastLogical = 1;
constexpr int kExponent = 10;

/// Its place in kPrecedence, or -1.
int precedence_of(const Token& token) {
  if (token.kind != Token::Kind::Punctuator) return -1;
  for (int level = kExponent; level >= 0; --level) {
    if (is_one_of(token.text, kPrecedence[level])) return level;
  }
  return -1;
}

}  // namespace

// expression: assignment (',' assignment)*
Node* Parser::expression() {
  const Span start = peek().span;
  Node* first = assignment();
  if (!at(",")) return first;
  Node* sequence = make(NodeKind::Sequence, start, {first});
  while (accept(",")) sequence->children.push_back(assignment());
  return finish(sequence);
}

// assignment: arrow | conditional (assignment_operator assignment)?
Node* Parser::assignment() {
  const Nested nested(*this);
  const Span start = peek().span;
  if (at_arrow()) return function_rest(NodeKind::Arrow, start, {});
  Node* left = conditional();
  if (!peek().text.ends_with('=') || peek().kind != Token::Kind::Punctuator) return left;
  const std::string_view op = advance().text;
  return make(NodeKind::Assign, start, {left, assignment()}, op);
}

// conditional: binary ('?' assignment ':' assignment)?
// A chain of them is read in a loop, so that its length costs no stack.
Node* Parser::conditional() {
  Node* last = binary(0);
  std::vector<Node*> links;
  while (accept("?")) {
    links.push_back(make(NodeKind::Conditional, last->span, {last, assignment()}));
    expect(":");
    last = at_arrow() ? assignment() : binary(0);
    if (peek().text.ends_with('=') && peek().kind == Token::Kind::Punctuator) {
      const std::string_view op = advance().text;
      last = make(NodeKind::Assign, last->span, {last, assignment()}, op);
    }
  }
  for (; !links.empty(); links.pop_back()) {
    links.back()->children.push_back(last);
    last = finish(links.back());
  }
  return last;
}

// binary: unary (operator unary)*, by precedence climbing
Node* Parser::binary(int loosest) {
  const Span start = peek().span;
  Node* left = unary();
  for (int level = precedence_of(peek()); level >= loosest; level = precedence_of(peek())) {
    const Nested nested(*this);
    const std::string_view op = advance().text;
    const Node* right = binary(level == kExponent ? level : level + 1);
    left = make(level <= kLastLogical ? NodeKind::Logical : NodeKind::Binary, start, {left, right}, op);
  }
  if (at("in") || at("instanceof")) unsupported(peek().text);
  return left;
}

// unary: prefix_operator unary | primary suffixes ('++' | '--')?
Node* Parser::unary() {
  const Span start = peek().span;
  if (at_any("! ~ + - typeof void ++ --")) {
    const Nested nested(*this);
    const NodeKind kind = at_any("++ --") ? NodeKind::Prefix : NodeKind::Unary;
    const std::string_view op = advance().text;
    return make(kind, start, {unary()}, op);
  }
  Node* operand = suffixes(primary(), true);
  if (peek().after_newline || !at_any("++ --")) return operand;
  return make(NodeKind::Postfix, start, {operand}, advance().text);
}

// suffixes: ('.' word | '?.' word | '?.'? '[' expression ']' | '(' elements ')')*
Node* Parser::suffixes(Node* operand, bool with_calls) {
  for (int count = 0;; ++count) {
    check_depth(count);
    const std::string_view optional = accept("?.") ? "?." : "";
    if (accept("[")) {
      const Node* key = expression();
      expect("]");
      operand = make(NodeKind::Member, operand->span, {operand, key}, optional);
    } else if (!optional.empty() || accept(".")) {
      if (peek().kind != Token::Kind::Word) unexpected("a property name");
      operand = make(NodeKind::Member, operand->span, {operand, property_key()}, optional);
    } else if (with_calls && accept("(")) {
      operand = elements(make(NodeKind::Call, operand->span, {operand}), ")");
    } else {
      return operand;
    }
  }
}

// construction: 'new' primary suffixes ('(' elements ')')?
Node* Parser::construction() {
  const Nested nested(*this);
  const Span start = advance().span;
  Node* node = make(NodeKind::New, start, {suffixes(primary(), false)});
  return accept("(") ? elements(node, ")") : node;
}

// primary: number | string | name | function | construction
//        | '(' expression ')' | '[' elements ']' | '{' (property ',')* property? '}'
Node* Parser::primary() {
  const Token& token = peek();
  if (token.kind == Token::Kind::Number || token.kind == Token::Kind::String) return property_key();
  if (at("(")) {
    Node* inner = parenthesised();
    // Messages quote and underline whole operands, so a compound one keeps its brackets.
    if (!inner->children.empty()) finish(inner)->span.begin = token.span.begin;
    return inner;
  }
  if (accept("[")) return elements(make(NodeKind::Array, token.span), "]");
  if (accept("{")) {
    Node* object = make(NodeKind::Object, token.span);
    while (!accept("}")) {
      object->children.push_back(property());
      if (!at("}")) expect(",");
    }
    return finish(object);
  }
  if (at("function")) return function();
  if (at("new")) return construction();
  if (at_any("this true false null")) return make(NodeKind::Name, token.span, {}, advance().text);

  const bool leads_word = peek(1).kind == Token::Kind::Word && !peek(1).after_newline && !peek(1).is("of");
  if (at_any("class delete import super") || (leads_word && at_any("async await yield")))
    unsupported(token.text);
  if (!at_identifier()) unexpected("an expression");
  return identifier();
}

Node* Parser::identifier() {
  if (!at_identifier()) unexpected("a name");
  const Token& token = advance();
  return make(NodeKind::Name, token.span, {}, token.text);
}

// pattern: identifier | '[' ... ']' | '{' ... '}'
Node* Parser::pattern() { return at_any("[ {") ? primary() : identifier(); }

// property: '...' assignment | property_key ':' assignment | property_key parameters block
//         | identifier ('=' assignment)?
Node* Parser::property() {
  const Span start = peek().span;
  if (accept("...")) return make(NodeKind::Spread, start, {assignment()});
  if (peek(1).kind == Token::Kind::Word && at_any("get set async")) unsupported(peek().text);

  const bool may_be_shorthand = at_identifier();
  const Node* key = property_key();
  Node* value = nullptr;
  if (at("(")) {
    value = function_rest(NodeKind::Function, start, {});
  } else if (may_be_shorthand && !at(":")) {
    value = make(NodeKind::Name, start, {}, key->text);
    if (accept("=")) value = make(NodeKind::Assign, start, {value, assignment()}, "=");
  } else {
    expect(":");
    value = assignment();
  }
  return make(NodeKind::Property, start, {key, value});
}

// property_key: word | string | number | '[' assignment ']'
Node* Parser::property_key() {
  if (accept("[")) {
    Node* key = assignment();
    expect("]");
    return key;
  }
  if (peek().kind == Token::Kind::Punctuator || peek().kind == Token::Kind::End)
    unexpected("a property name");
  const Token& token = advance();
  Node* key = make(token.kind == Token::Kind::Number ? NodeKind::Number : NodeKind::String, token.span, {},
                   token.text);
  key->number = token.number;
  return key;
}

// elements: (element ',')* element?, where only an array may leave one out
// element: '...'? assignment
Node* Parser::elements(Node* list, std::string_view closer) {
  while (!accept(closer)) {
    const Span start = peek().span;
    if (list->kind == NodeKind::Array && at(",")) {
      list->children.push_back(nullptr);
    } else {
      list->children.push_back(accept("...") ? make(NodeKind::Spread, start, {assignment()}) : assignment());
    }
    if (!at(closer) && !accept(",")) unexpected("',' or '" + std::string(closer) + "'");
  }
  return finish(list);
}

}  // namespace lockstep::syntax
