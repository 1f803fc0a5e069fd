#include "syntax/token.h"

namespace lockstep::syntax {

bool Token::is(std::string_view spelling) const { return kind != Kind::String && text == spelling; }

bool is_one_of(std::string_view word, std::string_view list) {
  // Every token comes here, so it makes one pass and no calls.
  size_t matched = 0;
  for (const char c : list) {
    if (c == ' ' && matched == word.size()) return true;
    matched = c == ' ' ? 0 : matched < word.size() && word[matched] == c ? matched + 1 : word.size() + 1;
  }
  return matched == word.size();
}

}  // namespace lockstep::syntax
