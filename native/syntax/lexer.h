#pragma once

#include <string_view>
#include <vector>

#include "syntax/ast.h"
#include "syntax/token.h"

namespace lockstep::syntax {

/// Reads UTF-8 JavaScript a token at a time. Throws a SourceError.
class Lexer {
 public:
  Lexer(std::string_view text, uint32_t source, Arena& arena) : text_(text), source_(source), arena_(arena) {}

  Token next();

 private:
  [[nodiscard]] char peek(size_t ahead = 0) const;
  [[nodiscard]] bool looking_at(std::string_view prefix) const;
  [[nodiscard]] size_t line_break_length() const;
  [[nodiscard]] size_t space_length() const;
  [[nodiscard]] bool at_word_part() const;
  [[nodiscard]] Span span() const;
  [[noreturn]] void fail(const std::string& message) const;

  bool skip_trivia();
  std::string_view keep(const std::string& decoded, std::string_view written);
  std::string_view word();
  uint32_t escaped_code(int radix, int fewest, int most);
  uint32_t unicode_escape();
  void string_escape(std::string& decoded);
  double number();
  double whole_number(int radix);
  std::string_view string();
  std::string_view punctuator();

  std::string_view text_;
  uint32_t source_;
  Arena& arena_;
  size_t start_ = 0;
  size_t at_ = 0;
};

/// Every token, then one of kind End. Brackets are known to match, and each knows its partner.
std::vector<Token> tokenize(std::string_view text, uint32_t source, Arena& arena);

}  // namespace lockstep::syntax
