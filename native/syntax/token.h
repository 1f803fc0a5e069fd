#pragma once

#include <string_view>

#include "base/span.h"

namespace lockstep::syntax {

struct Token {
  enum class Kind : uint8_t { End, Word, Number, String, Punctuator };

  Kind kind = Kind::End;
  bool after_newline = false;
  Span span = {};
  std::string_view text = {};  ///< a word, or a string without its quotes, with escapes decoded
  double number = 0;
  int partner = 0;  ///< of an opening bracket: the index of the token that closes it

  /// Whether it is this keyword or punctuator.
  [[nodiscard]] bool is(std::string_view spelling) const;
};

/// Whether `word` is one of the words in `list`, which single spaces separate.
bool is_one_of(std::string_view word, std::string_view list);

}  // namespace lockstep::syntax
