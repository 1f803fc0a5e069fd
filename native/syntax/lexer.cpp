#include "syntax/lexer.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "base/errors.h"

namespace lockstep::syntax {
namespace {

constexpr std::string_view kPunctuators =
    "( ) [ ] { } . , ; = + - * / < > : ? ! % & | ^ ~ ++ -- += -= *= /= <= >= == != === !== && || => ** << >> "
    ">>> %= &= |= ^= ?? ?. ... **= <<= >>= >>>= &&= ||= ?\?=";
constexpr size_t kLongestPunctuator = 4;

constexpr uint32_t kHighSurrogate = 0xD800;
constexpr uint32_t kLowSurrogate = 0xDC00;
constexpr uint32_t kLastCodePoint = 0x10FFFF;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }
bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }

/// A digit's value in any radix up to 36, or 36.
int digit_value(char c) {
  if (is_digit(c)) return c - '0';
  return is_letter(c) ? (c | ' ') - 'a' + 10 : 36;
}

void append_utf8(std::string& text, uint32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int trailing = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  text += static_cast<char>(0xFF80U >> trailing | code >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

/// Whether a `/` after this token would open a regular expression.
bool expects_operand(const Token& token) {
  return token.kind == Token::Kind::Punctuator ? !is_one_of(token.text, ") ] } ++ --") : token.is("return");
}

SourceError unclosed(const Token& opener) {
  return {"This '" + std::string(opener.text) + "' is never closed", opener.span};
}

}  // namespace

char Lexer::peek(size_t ahead) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

bool Lexer::looking_at(std::string_view prefix) const { return text_.substr(at_).starts_with(prefix); }

size_t Lexer::line_break_length() const {
  if (peek() == '\n' || peek() == '\r') return 1;
  return is_beyond_ascii(peek()) && is_one_of(text_.substr(at_, 3), "\u2028 \u2029") ? 3 : 0;
}

size_t Lexer::space_length() const {
  if (!is_beyond_ascii(peek())) return peek() == ' ' || (peek() >= '\t' && peek() <= '\r') ? 1 : 0;
  if (looking_at("\u00A0")) return 2;
  const std::string_view wide = text_.substr(at_, 3);
  const bool is_space = (wide.size() == 3 && wide >= "\u2000" && wide <= "\u200A") ||
                        is_one_of(wide, "\u1680 \u2028 \u2029 \u202F \u205F \u3000 \uFEFF");
  return is_space ? 3 : 0;
}

bool Lexer::at_word_part() const {
  const char c = peek();
  if (is_beyond_ascii(c)) return space_length() == 0;
  return is_letter(c) || is_digit(c) || c == '_' || c == '$' || c == '#' || c == '\\';
}

Span Lexer::span() const { return {source_, static_cast<uint32_t>(start_), static_cast<uint32_t>(at_)}; }

void Lexer::fail(const std::string& message) const { throw SourceError{message, span()}; }

/// Skips spaces and comments, and says whether a line ended among them.
bool Lexer::skip_trivia() {
  bool newline = false;
  while (true) {
    start_ = at_;
    if (const size_t length = space_length()) {
      newline |= line_break_length() > 0;
      at_ += length;
    } else if (looking_at("//")) {
      while (at_ < text_.size() && line_break_length() == 0) ++at_;
    } else if (looking_at("/*")) {
      for (at_ += 2; !looking_at("*/"); ++at_) {
        if (at_ == text_.size()) fail("This comment is never closed");
        newline |= line_break_length() > 0;
      }
      at_ += 2;
    } else {
      return newline;
    }
  }
}

/// `decoded`, in a place that outlives the lexer.
std::string_view Lexer::keep(const std::string& decoded, std::string_view written) {
  return decoded == written ? written : std::string_view(arena_.words.emplace_back(decoded));
}

// Minifiers write names that are not ASCII with escapes.
std::string_view Lexer::word() {
  std::string decoded;
  while (at_word_part()) {
    if (peek() != '\\') {
      decoded += text_[at_++];
      continue;
    }
    if (peek(1) != 'u') fail("Unexpected '\\'");
    const uint32_t code = unicode_escape();
    if (code < '$') fail("Malformed escape");
    append_utf8(decoded, code);
  }
  return keep(decoded, text_.substr(start_, at_ - start_));
}

/// Reads from `fewest` to `most` digits.
uint32_t Lexer::escaped_code(int radix, int fewest, int most) {
  uint32_t code = 0;
  int digits = 0;
  for (; digit_value(peek()) < radix && digits < most && code <= kLastCodePoint; ++digits) {
    code = code * radix + digit_value(text_[at_++]);
  }
  if (digits < fewest || code > kLastCodePoint) fail("Malformed escape");
  return code;
}

// '\u' (hex hex hex hex | '{' hex+ '}')
uint32_t Lexer::unicode_escape() {
  at_ += 2;
  if (peek() != '{') return escaped_code(16, 4, 4);
  ++at_;
  const uint32_t code = escaped_code(16, 1, std::numeric_limits<int>::max());
  if (peek() != '}') fail("Malformed escape");
  ++at_;
  return code;
}

// '\' ('u' ... | 'x' hex hex | octal octal? octal? | line_break | character)
void Lexer::string_escape(std::string& decoded) {
  if (peek(1) == 'u') {
    uint32_t code = unicode_escape();
    // Two halves of a surrogate pair are one character.
    if (code >> 10 == kHighSurrogate >> 10 && looking_at("\\u")) {
      const size_t second = at_;
      const uint32_t low = unicode_escape() - kLowSurrogate;
      if (low < 1 << 10) {
        code = 0x10000 + ((code - kHighSurrogate) << 10) + low;
      } else {
        at_ = second;
      }
    }
    return append_utf8(decoded, code);
  }
  ++at_;
  const char c = peek();
  if (digit_value(c) < 8) return append_utf8(decoded, escaped_code(8, 1, c < '4' ? 3 : 2));
  if (const size_t length = looking_at("\r\n") ? 2 : line_break_length()) {
    at_ += length;
    return;
  }
  at_ = std::min(at_ + 1, text_.size());
  if (c == 'x') return append_utf8(decoded, escaped_code(16, 2, 2));
  const size_t control = std::string_view("btnvfr").find(c);  // in the order of their codes
  decoded += control == std::string::npos ? c : static_cast<char>('\b' + control);
}

double Lexer::whole_number(int radix) {
  if (digit_value(peek()) >= radix) fail("Malformed number");
  double value = 0;
  for (; digit_value(peek()) < radix || peek() == '_'; ++at_) {
    if (peek() != '_') value = value * radix + digit_value(peek());
  }
  return value;
}

double Lexer::number() {
  if (peek() == '0') {
    const int prefix = peek(1) | ' ';
    if (is_letter(peek(1)) && (prefix == 'x' || prefix == 'o' || prefix == 'b')) {
      at_ += 2;
      if (prefix == 'x') return whole_number(16);
      return whole_number(prefix == 'o' ? 8 : 2);
    }
    // Outside strict mode 017 is octal, but 018 is decimal.
    size_t octal = 1;
    while (digit_value(peek(octal)) < 8) ++octal;
    if (octal > 1 && !is_digit(peek(octal))) return whole_number(8);
  }
  double digits = peek() == '.' ? 0 : whole_number(10);
  double scale = 1;
  if (peek() == '.') {
    const size_t first = ++at_;
    const double fraction = is_digit(peek()) ? whole_number(10) : 0;
    for (size_t i = first; i < at_; ++i) scale *= text_[i] == '_' ? 1 : 10;
    digits = digits * scale + fraction;
  }
  if (peek() == 'e' || peek() == 'E') {
    at_ += peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    whole_number(10);
  } else if (at_ - start_ <= std::numeric_limits<double>::digits10) {
    return digits / scale;  // both are exact, so this rounds once, as it should
  }
  std::string literal(text_.substr(start_, at_ - start_));
  std::erase(literal, '_');
  return std::strtod(literal.c_str(), nullptr);
}

std::string_view Lexer::string() {
  const char quote = text_[at_++];
  std::string decoded;
  while (peek() != quote) {
    if (at_ >= text_.size() || (quote != '`' && peek() == '\n')) fail("This string is never closed");
    if (quote == '`' && looking_at("${")) fail("Template strings are not supported in a kernel");
    if (peek() == '\\') {
      string_escape(decoded);
    } else {
      decoded += text_[at_++];
    }
  }
  ++at_;
  return keep(decoded, text_.substr(start_ + 1, at_ - start_ - 2));
}

std::string_view Lexer::punctuator() {
  size_t longest = 1;
  while (longest < kLongestPunctuator &&
         std::string_view("=+-*<>&|?.").find(peek(longest)) != std::string::npos) {
    ++longest;
  }
  for (size_t length = longest; length > 0; --length) {
    const std::string_view candidate = text_.substr(at_, length);
    // In `a?.5:1` the dot belongs to the number.
    if (!is_one_of(candidate, kPunctuators) || (candidate == "?." && is_digit(peek(2)))) continue;
    at_ += length;
    return candidate;
  }
  ++at_;
  fail("Unexpected character");
}

Token Lexer::next() {
  Token token;
  token.after_newline = skip_trivia();
  const char c = peek();
  if (at_ == text_.size()) {
    token.kind = Token::Kind::End;
  } else if (is_digit(c) || (c == '.' && is_digit(peek(1)))) {
    token.kind = Token::Kind::Number;
    token.number = number();
    if (at_word_part()) fail(peek() == 'n' ? "BigInt is not supported in a kernel" : "Malformed number");
  } else if (at_word_part()) {
    token.kind = Token::Kind::Word;
    token.text = word();
  } else if (c == '"' || c == '\'' || c == '`') {
    token.kind = Token::Kind::String;
    token.text = string();
  } else {
    token.kind = Token::Kind::Punctuator;
    token.text = punctuator();
  }
  token.span = span();
  return token;
}

std::vector<Token> tokenize(std::string_view text, uint32_t source, Arena& arena) {
  constexpr std::string_view kOpeners = "([{";
  constexpr std::string_view kClosers = ")]}";
  Lexer lexer(text, source, arena);
  std::vector<Token> tokens;
  std::vector<int> open;
  do {
    const Token token = lexer.next();
    const int index = static_cast<int>(tokens.size());
    const char first = token.kind == Token::Kind::Punctuator ? token.text[0] : ' ';
    if (first == '/' && index > 0 && expects_operand(tokens.back())) {
      throw SourceError{"Unexpected '/'", token.span, "regular expressions are not supported in a kernel"};
    }
    if (kOpeners.find(first) != std::string::npos) open.push_back(index);
    if (const size_t bracket = kClosers.find(first); bracket != std::string::npos) {
      if (open.empty())
        throw SourceError{"This '" + std::string(token.text) + "' closes nothing", token.span};
      Token& opener = tokens[open.back()];
      if (opener.text[0] != kOpeners[bracket]) throw unclosed(opener);
      opener.partner = index;
      open.pop_back();
    }
    tokens.push_back(token);
  } while (tokens.back().kind != Token::Kind::End);
  if (!open.empty()) throw unclosed(tokens[open.back()]);
  return tokens;
}

}  // namespace lockstep::syntax
