#pragma once

#include <initializer_list>

#include "syntax/ast.h"
#include "syntax/token.h"

namespace lockstep::syntax {

/// Recursive descent over JavaScript. Other stages use it through parse.h.
class Parser {
 public:
  Parser(std::string_view text, uint32_t source, Arena& arena);

  const Node& whole_function();
  const Node& whole_script();

 private:
  /// Counts one level of nesting while it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser);
    ~Nested() { --parser_.depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    Parser& parser_;
  };

  // parser.cpp: tokens, nodes and functions.
  [[nodiscard]] const Token& peek(size_t ahead = 0) const;
  [[nodiscard]] bool at(std::string_view spelling) const;
  [[nodiscard]] bool at_any(std::string_view spellings) const;
  [[nodiscard]] bool at_identifier() const;
  [[nodiscard]] bool at_arrow() const;
  const Token& advance();
  bool accept(std::string_view spelling);
  void expect(std::string_view spelling);
  void check_depth(int extra) const;
  [[noreturn]] void unexpected(std::string_view wanted) const;
  [[noreturn]] void unsupported(std::string_view what) const;

  Node* make(NodeKind kind, Span start, std::initializer_list<const Node*> children = {},
             std::string_view text = {});
  Node* finish(Node* node);

  Node* function();
  Node* function_rest(NodeKind kind, Span start, std::string_view name);

  // parse_expressions.cpp
  Node* expression();
  Node* assignment();
  Node* conditional();
  Node* binary(int loosest);
  Node* unary();
  Node* suffixes(Node* operand, bool with_calls);
  Node* construction();
  Node* primary();
  Node* identifier();
  Node* pattern();
  Node* property();
  Node* property_key();
  Node* elements(Node* list, std::string_view closer);

  // parse_statements.cpp
  [[nodiscard]] bool at_statement_end() const;
  [[nodiscard]] bool at_declaration() const;
  Node* statement();
  Node* simple_statement();
  Node* block();
  Node* declaration();
  Node* parenthesised();
  Node* if_statement();
  Node* for_statement();
  Node* switch_statement();
  Node* try_statement();

  std::string_view text_;
  Arena& arena_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
  int depth_ = 0;
  Node* hoisted_ = nullptr;  // the `var` list of the function being parsed
};

}  // namespace lockstep::syntax
