#include "syntax/token.h"

namespace lockstep::syntax {

bool Token::is(std::string_view spelling) const { return kind != Kind::String && text == spelling; }

bool is_one_of(std::string_view word, std::string_view list) {
  size_t begin = 0;
  for (size_t end = 0; end <= list.size(); ++end) {
    if (end < list.size() && list[end] != ' ') continue;
    if (list.substr(begin, end - begin) == word) return true;
    begin = end + 1;
  }
  return false;
}

}  // namespace lockstep::syntax
