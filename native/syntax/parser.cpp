#include "syntax/parser.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "syntax/lexer.h"
#include "syntax/parse.h"

namespace lockstep::syntax {
namespace {

constexpr std::string_view kReservedWords =
    "break case catch class const continue debugger default delete do else enum export extends false finally "
    "for function if import in instanceof new null return super switch this throw true try typeof var void "
    "while with";

}  // namespace

Parser::Parser(std::string_view text, uint32_t source, Arena& arena) : text_(text), arena_(arena) {
  if (text.size() > kMaxSourceBytes) {
    throw SourceError{"The source is too large: " + std::to_string(text.size()) +
                          " bytes, and the limit is " + std::to_string(kMaxSourceBytes),
                      Span{source}, "pass large tables as arguments or constants"};
  }
  tokens_ = tokenize(text, source, arena);
}

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
  parser.check_depth(1);
  ++parser.depth_;
}

void Parser::check_depth(int extra) const {
  if (depth_ + extra <= kMaxNesting) return;
  throw SourceError{"The code is nested too deeply: the limit is " + std::to_string(kMaxNesting) + " levels",
                    peek().span, "keep the inner parts in variables"};
}

const Token& Parser::peek(size_t ahead) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }

bool Parser::at(std::string_view spelling) const { return peek().is(spelling); }

bool Parser::at_any(std::string_view spellings) const {
  return peek().kind != Token::Kind::String && is_one_of(peek().text, spellings);
}

bool Parser::at_identifier() const { return peek().kind == Token::Kind::Word && !at_any(kReservedWords); }

bool Parser::at_arrow() const {
  return at("(") ? tokens_[peek().partner + 1].is("=>") : peek(1).is("=>") && at_identifier();
}

const Token& Parser::advance() {
  const Token& token = peek();
  if (token.kind != Token::Kind::End) ++next_;
  return token;
}

bool Parser::accept(std::string_view spelling) {
  if (!at(spelling)) return false;
  advance();
  return true;
}

void Parser::expect(std::string_view spelling) {
  if (!accept(spelling)) unexpected("'" + std::string(spelling) + "'");
}

void Parser::unexpected(std::string_view wanted) const {
  const Span span = peek().span;
  const std::string found = peek().kind == Token::Kind::End
                                ? "the end of the source"
                                : "'" + std::string(text_.substr(span.begin, span.end - span.begin)) + "'";
  throw SourceError{"Expected " + std::string(wanted) + " but found " + found, span};
}

void Parser::unsupported(std::string_view what) const {
  throw SourceError{"'" + std::string(what) + "' is not supported in a kernel", peek().span};
}

/// A node that reaches from `start` to the last token read.
Node* Parser::make(NodeKind kind, Span start, std::initializer_list<const Node*> children,
                   std::string_view text) {
  return finish(&arena_.nodes.emplace_back(Node{kind, start, text, 0, children}));
}

Node* Parser::finish(Node* node) {
  if (next_ > 0) node->span.end = std::max(node->span.end, tokens_[next_ - 1].span.end);
  return node;
}

// function: 'function' identifier? parameters block
Node* Parser::function() {
  const Span start = advance().span;
  if (at("*")) unsupported("function*");
  return function_rest(NodeKind::Function, start, at("(") ? "" : identifier()->text);
}

// parameters: '(' elements ')'
// arrow: (identifier | parameters) '=>' (block | assignment)
Node* Parser::function_rest(NodeKind kind, Span start, std::string_view name) {
  const bool is_arrow = kind == NodeKind::Arrow;
  Node* parameters = make(NodeKind::List, peek().span);
  Node* hoisted = make(NodeKind::List, start);
  Node* outer = std::exchange(hoisted_, hoisted);
  if (is_arrow && !at("(")) {
    parameters->children.push_back(identifier());
  } else {
    expect("(");
    elements(parameters, ")");
  }
  if (is_arrow) expect("=>");

  Node* body = nullptr;
  if (is_arrow && !at("{")) {
    const Node* result = assignment();
    body = make(NodeKind::Block, result->span, {make(NodeKind::Return, result->span, {result})});
  } else if (peek(2).is("native") && peek(3).is("code")) {
    throw SourceError{"A bound or built-in function has no source to compile", peek(2).span,
                      "pass the function itself, without bind()"};
  } else {
    body = block();
  }
  hoisted_ = outer;
  return make(kind, start, {parameters, body, hoisted}, name);
}

// whole_function: (function | arrow | property_key parameters block | '(' whole_function ')') ';'?
const Node& Parser::whole_function() {
  int parentheses = 0;
  while (at("(") && !at_arrow() && accept("(")) ++parentheses;

  const Span start = peek().span;
  const Node* node = nullptr;
  if (at_arrow()) {
    node = function_rest(NodeKind::Arrow, start, {});
  } else if (at("function")) {
    node = function();
  } else if (at_any("async class *")) {
    unsupported(peek().text);
  } else if (at("[") || peek(1).is("(")) {
    node = function_rest(NodeKind::Function, start, property_key()->text);
  } else {
    unexpected("a function");
  }

  for (; parentheses > 0; --parentheses) expect(")");
  accept(";");
  if (peek().kind != Token::Kind::End) unexpected("the end of the function");
  return *node;
}

// whole_script: statement*
const Node& Parser::whole_script() {
  const Span start = peek().span;
  const Node* parameters = make(NodeKind::List, start);
  Node* body = make(NodeKind::Block, start);
  hoisted_ = make(NodeKind::List, start);
  while (peek().kind != Token::Kind::End) body->children.push_back(statement());
  return *make(NodeKind::Function, start, {parameters, finish(body), hoisted_});
}

const Node& parse_function(std::string_view text, uint32_t source, Arena& arena) {
  return Parser(text, source, arena).whole_function();
}

const Node& parse_script(std::string_view text, uint32_t source, Arena& arena) {
  return Parser(text, source, arena).whole_script();
}

std::string name_of_function(std::string_view text) {
  Arena arena;
  Lexer lexer(text, 0, arena);
  try {
    Token name = lexer.next();
    while (name.is("async") || name.is("function") || name.is("*")) name = lexer.next();
    if (name.kind == Token::Kind::Word && lexer.next().is("(")) return std::string(name.text);
  } catch (const SourceError&) {
    return {};  // parsing reports it, if the function is ever called
  }
  return {};
}

}  // namespace lockstep::syntax
