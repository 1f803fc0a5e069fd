#include "base/errors.h"
#include "syntax/parser.h"

namespace lockstep::syntax {

/// JavaScript inserts a missing semicolon before a new line, a `}` or the end.
bool Parser::at_statement_end() const {
  return at(";") || at("}") || peek().after_newline || peek().kind == Token::Kind::End;
}

bool Parser::at_declaration() const {
  if (at("let")) return peek(1).kind == Token::Kind::Word || peek(1).is("[") || peek(1).is("{");
  return at("var") || at("const");
}

// statement: block | ';' | function | if | for | switch | try | identifier ':' statement
//          | 'while' parenthesised statement | 'do' statement 'while' parenthesised ';'?
//          | simple_statement ';'
Node* Parser::statement() {
  const Nested nested(*this);
  const Span start = peek().span;
  if (at("{")) return block();
  if (accept(";")) return make(NodeKind::Block, start);
  if (at("if")) return if_statement();
  if (at("for")) return for_statement();
  if (at("switch")) return switch_statement();
  if (at("try")) return try_statement();
  if (at("with")) unsupported("with");
  if (at("function")) return make(NodeKind::FunctionDeclaration, start, {function()});
  if (accept("while")) {
    return make(NodeKind::Loop, start, {nullptr, parenthesised(), nullptr, statement()}, "while");
  }
  if (accept("do")) {
    const Node* body = statement();
    expect("while");
    Node* loop = make(NodeKind::Loop, start, {nullptr, parenthesised(), nullptr, body}, "do");
    accept(";");
    return finish(loop);
  }
  if (peek(1).is(":") && at_identifier()) {
    const std::string_view label = advance().text;
    advance();
    return make(NodeKind::Labelled, start, {statement()}, label);
  }
  Node* node = simple_statement();
  if (!at_statement_end()) unexpected("';'");
  accept(";");
  return node;
}

// simple_statement: declaration | 'return' expression? | ('break' | 'continue') identifier?
//                 | 'throw' expression | 'debugger' | expression
Node* Parser::simple_statement() {
  const Span start = peek().span;
  if (at_declaration()) return declaration();
  if (accept("return")) return make(NodeKind::Return, start, {at_statement_end() ? nullptr : expression()});
  if (at("break") || at("continue")) {
    const NodeKind kind = advance().is("break") ? NodeKind::Break : NodeKind::Continue;
    return make(kind, start, {}, at_statement_end() ? "" : identifier()->text);
  }
  if (accept("throw")) {
    expression();
    return make(NodeKind::Exception, start, {}, "throw");
  }
  if (accept("debugger")) return make(NodeKind::Block, start);
  return make(NodeKind::Expression, start, {expression()});
}

// block: '{' statement* '}'
Node* Parser::block() {
  Node* node = make(NodeKind::Block, peek().span);
  expect("{");
  while (!accept("}")) node->children.push_back(statement());
  return finish(node);
}

// declaration: ('var' | 'let' | 'const') declarator (',' declarator)*
// declarator: pattern ('=' assignment)?
Node* Parser::declaration() {
  const Token& keyword = advance();
  Node* node = make(NodeKind::Declaration, keyword.span, {}, keyword.text);
  do {
    const Node* target = pattern();
    if (keyword.is("var")) hoisted_->children.push_back(target);
    node->children.push_back(
        make(NodeKind::Declarator, target->span, {target, accept("=") ? assignment() : nullptr}));
  } while (accept(","));
  return finish(node);
}

// parenthesised: '(' expression ')'
Node* Parser::parenthesised() {
  expect("(");
  Node* node = expression();
  expect(")");
  return node;
}

// if: 'if' parenthesised statement ('else' statement)?
// A chain of `else if` is read in a loop, so that its length costs no stack.
Node* Parser::if_statement() {
  Node* first = nullptr;
  Node* last = nullptr;
  do {
    if (last != nullptr && !at("if")) {
      last->children[2] = statement();
      break;
    }
    const Span start = advance().span;
    Node* link = make(NodeKind::If, start, {parenthesised(), statement(), nullptr});
    if (last == nullptr) {
      first = link;
    } else {
      last->children[2] = link;
    }
    last = link;
  } while (accept("else"));
  return first;
}

// for: 'for' '(' (declaration | expression)? ';' expression? ';' expression? ')' statement
//    | 'for' '(' (declaration | expression) 'of' assignment ')' statement
Node* Parser::for_statement() {
  const Span start = advance().span;
  expect("(");
  const Node* first = nullptr;
  if (!at(";")) first = at_declaration() ? declaration() : expression();
  if (at("in")) {
    throw SourceError{"'for...in' is not supported in a kernel", peek().span,
                      "use 'for...of', or count to .length"};
  }
  if (first != nullptr && accept("of")) {
    const Node* array = assignment();
    expect(")");
    return make(NodeKind::ForOf, start, {first, array, statement()});
  }
  if (first != nullptr && first->kind != NodeKind::Declaration) {
    first = make(NodeKind::Expression, first->span, {first});
  }
  expect(";");
  const Node* test = at(";") ? nullptr : expression();
  expect(";");
  const Node* update = at(")") ? nullptr : expression();
  expect(")");
  return make(NodeKind::Loop, start, {first, test, update, statement()}, "for");
}

// try: 'try' block ('catch' parenthesised? block)? ('finally' block)?
// It is not refused here: Babel wraps for...of in one, and an error should name Babel's helper instead.
Node* Parser::try_statement() {
  Node* node = make(NodeKind::Exception, advance().span, {}, "try");
  block();
  if (accept("catch")) {
    if (at("(")) parenthesised();
    block();
  }
  if (accept("finally")) block();
  return node;
}

// switch: 'switch' parenthesised '{' (('case' expression | 'default') ':' statement*)* '}'
Node* Parser::switch_statement() {
  const Span start = advance().span;
  Node* node = make(NodeKind::Switch, start, {parenthesised()});
  expect("{");
  bool has_default = false;
  while (!accept("}")) {
    Node* clause = make(NodeKind::Case, peek().span, {nullptr});
    if (!has_default && accept("default")) {
      has_default = true;
    } else {
      expect("case");
      clause->children[0] = expression();
    }
    expect(":");
    while (!at_any("case default }")) clause->children.push_back(statement());
    node->children.push_back(finish(clause));
  }
  return finish(node);
}

}  // namespace lockstep::syntax
