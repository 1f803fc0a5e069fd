#include "syntax/parse.h"

#include <gmock/gmock.h>

#include <random>

#include "base/errors.h"

namespace lockstep::syntax {
namespace {

using testing::HasSubstr;

/// A node as `(text child...)`, with `_` for a child that is left out.
std::string show(const Node* node) {
  if (node == nullptr) return "_";
  if (node->kind == NodeKind::Number) return testing::PrintToString(node->number);
  if (node->kind == NodeKind::Expression) return show(node->children[0]);
  std::string text(node->text);
  if (node->children.empty()) return text;
  for (const Node* child : node->children) text += (text.empty() ? "" : " ") + show(child);
  return "(" + text + ")";
}

std::string parsed(const std::string& script) {
  Arena arena;
  std::string text;
  for (const Node* statement : parse_script(script, 0, arena)[1].children) {
    text += (text.empty() ? "" : "; ") + show(statement);
  }
  return text;
}

/// "message @offset", or "".
std::string error_of(const std::string& source) {
  try {
    Arena arena;
    parse_function(source, 0, arena);
  } catch (const SourceError& error) {
    return error.message + " @" + std::to_string(error.span->begin);
  }
  return "";
}

TEST(Parse, OperatorsBindAndAssociateAsInJavaScript) {
  EXPECT_EQ(parsed("a - b - c * d"), "(- (- a b) (* c d))");
  EXPECT_EQ(parsed("a ** b ** c"), "(** a (** b c))");
  EXPECT_EQ(parsed("a || b && c | d == e < f >>> g"), "(|| a (&& b (| c (== d (< e (>>> f g))))))");
  EXPECT_EQ(parsed("a = b >>>= c"), "(= a (>>>= b c))");
  EXPECT_EQ(parsed("a ? b : c ? d : e = f"), "(a b (c d (= e f)))");
  EXPECT_EQ(parsed("a+++b- -c"), "(- (+ (++ a) b) (- c))");
  EXPECT_EQ(parsed("a?.5:a?.b"), "(a 0.5 (?. a b))");
}

TEST(Parse, InsertsSemicolonsAsJavaScriptDoes) {
  EXPECT_EQ(parsed("a\n++b"), "a; (++ b)");
  EXPECT_EQ(parsed("a\n(b)"), "(a b)");
  EXPECT_EQ(parsed("return /*\n*/ a"), "(_); a");
  EXPECT_EQ(parsed("do a; while (b) c"), "(do _ b _ a); c");
  EXPECT_EQ(parsed("a // b\u2028c"), "a; c");
}

TEST(Parse, ReadsEveryFormOfNumber) {
  EXPECT_EQ(parsed("0xfF, 0b101, 0O17, 017, 019, 1_0.2_5, .5, 5., 1.e+2, 25E-2"),
            "(255 5 15 15 19 10.25 0.5 5 100 0.25)");
}

TEST(Parse, RoundsADecimalToTheNearestDouble) {
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string text = std::to_string(1 + random() % 9);
    while (text.size() < 20 && random() % 12 != 0) text += std::to_string(random() % 10);
    text.insert(random() % (text.size() + 1), ".");
    Arena arena;
    EXPECT_EQ(parse_script(text, 0, arena)[1][0][0].number, std::stod(text)) << text;
  }
}

TEST(Parse, ReadsAnyName) {
  EXPECT_EQ(parsed("größe\u00A0+ \\u03C0 + \\u{1D465}$"), "(+ (+ größe π) 𝑥$)");
  EXPECT_EQ(parsed("of.default + let + async"), "(+ (+ (of default) let) async)");
}

TEST(Parse, DecodesEscapesInStrings) {
  EXPECT_EQ(parsed(R"('\x41\xe9\u03C0\u{00001D465}\uD835\uDC65\u0020')"), "Aéπ𝑥𝑥 ");
  EXPECT_EQ(parsed(R"("\b\t\n\v\f\r\\\"\'\q\é\101\477\8")"), "\b\t\n\v\f\r\\\"'qéA'78");
  EXPECT_EQ(parsed(R"('\0')"), std::string(1, '\0'));
  EXPECT_EQ(parsed("'a\\\r\nb\\\nc'"), "abc");
  for (const std::string escape : {R"(\x4)", R"(\u12)", R"(\u{})", R"(\u{110000})", R"(\u{41)"}) {
    EXPECT_THAT(error_of("() => '" + escape + "'"), HasSubstr("Malformed escape")) << escape;
  }
  EXPECT_THAT(error_of("() => '\\"), HasSubstr("never closed"));
}

TEST(Parse, FindsTheNameOfAFunctionThatDoesNotParse) {
  EXPECT_EQ(name_of_function("/* f() */ function g(a) { @"), "g");
  EXPECT_EQ(name_of_function("method(a) {}"), "method");
  EXPECT_EQ(name_of_function("function (a) {}"), "");
  EXPECT_EQ(name_of_function("a => a"), "");
}

TEST(Parse, ErrorsNameTheUnclosedBracket) {
  EXPECT_EQ(error_of("() => { f(a[0); }"), "This '[' is never closed @11");
  EXPECT_EQ(error_of("() => { if (a) { b; }"), "This '{' is never closed @6");
  EXPECT_EQ(error_of("() => a)"), "This ')' closes nothing @7");
  EXPECT_EQ(error_of("() => f(a b)"), "Expected ',' or ')' but found 'b' @10");
  EXPECT_EQ(error_of(""), "Expected a function but found the end of the source @0");
}

TEST(Parse, ErrorsNameWhatIsNotSupported) {
  EXPECT_THAT(error_of("() => { with (a) {} }"), HasSubstr("'with' is not supported"));
  EXPECT_THAT(error_of("async () => 1"), HasSubstr("'async' is not supported"));
  EXPECT_THAT(error_of("() => { for (const k in a); }"), HasSubstr("'for...in' is not supported"));
  EXPECT_THAT(error_of("() => `${1}`"), HasSubstr("Template strings"));
  EXPECT_THAT(error_of("() => 1n"), HasSubstr("BigInt"));
  EXPECT_THAT(error_of("function () { [native code] }"), HasSubstr("bound or built-in"));
}

TEST(Parse, CapsNestingAndSize) {
  for (const std::string unit : {"(", "[", "!", "a=", "a=>", "new ", "a**", "a?"}) {
    std::string source = "() => ";
    for (int i = 0; i < 5000; ++i) source += unit;
    source += "1" + std::string(unit == "(" ? 5000 : 0, ')') + std::string(unit == "[" ? 5000 : 0, ']');
    EXPECT_THAT(error_of(source), HasSubstr("nested too deeply")) << unit;
  }
  EXPECT_THAT(error_of(std::string(kMaxSourceBytes + 1, ' ')), HasSubstr("too large"));
}

}  // namespace
}  // namespace lockstep::syntax
