#include "arrays/type_expression.h"

#include <algorithm>
#include <string>

#include "base/errors.h"

namespace lockstep::arrays {
namespace {

/// A message quotes no more than this, and no expression needs to be half as long.
constexpr size_t kMaxLength = 200;

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  TypeExpression parse() {
    TypeExpression expression{.type = type()};
    while (skip_space() < text_.size()) {
      expect('[');
      expression.shape.push_back(size());
      expect(']');
    }
    return expression;
  }

 private:
  CellType type() {
    const size_t start = skip_space();
    const size_t end = std::min(text_.find_first_of(" \t\r\n[", start), text_.size());
    const auto index =
        std::ranges::find(kCellTypeNames, text_.substr(start, end - start)) - kCellTypeNames.begin();
    if (index == std::ssize(kCellTypeNames)) refuse("the type 'int', 'uint', 'byte', 'float' or 'double'");
    at_ = end;
    return static_cast<CellType>(index);
  }

  double size() {
    const size_t start = skip_space();
    double value = 0;
    for (; at_ < text_.size() && text_[at_] >= '0' && text_[at_] <= '9'; ++at_) {
      value = value * 10 + (text_[at_] - '0');
    }
    if (at_ == start) refuse("a size");
    return value;
  }

  void expect(char bracket) {
    if (skip_space() == text_.size() || text_[at_] != bracket) refuse(std::string{'\'', bracket, '\''});
    ++at_;
  }

  size_t skip_space() { return at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  // All before `at_` is ASCII, so bytes count columns.
  [[noreturn]] void refuse(const std::string& wanted) const {
    throw CallError{{.message = "Malformed type expression '" + std::string(text_) + "': expected " + wanted +
                                " at column " + std::to_string(at_ + 1),
                     .hint = "write it as 'int', or with its shape as 'int[19][53]'"}};
  }

  std::string_view text_;
  size_t at_ = 0;
};

}  // namespace

TypeExpression parse_type_expression(std::string_view text) {
  if (text.size() > kMaxLength) {
    throw CallError{"Malformed type expression: it is longer than " + std::to_string(kMaxLength) +
                    " characters"};
  }
  return Parser(text).parse();
}

std::string_view name_of(CellType type) { return kCellTypeNames[static_cast<size_t>(type)]; }

}  // namespace lockstep::arrays
