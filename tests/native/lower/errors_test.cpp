#include "lower/kernel.h"

namespace lockstep::lower {
namespace {

using testing::HasSubstr;

TEST(Errors, GiveThePlaceTheLineAndAHint) {
  EXPECT_EQ(
      Kernel::from_source("function amplify(a) {\r\n\treturn /* é */ a * gain;\r\n}").number("a", 1).error(),
      "Identifier is not defined: 'gain' (amplify:2:21)\n"
      "  return /* é */ a * gain;\n"
      "                     ^~~~\n"
      "hint: kernels cannot see outer variables; pass it as an argument or a constant, or add a function "
      "with addFunction");
}

TEST(Errors, ShowAWindowOfAMinifiedLine) {
  const std::string message = Kernel("return " + repeat("x+", 500) + "gain" + repeat("+x", 500)).error();
  EXPECT_THAT(message, HasSubstr("(kernel:2:1008)\n  ..." + repeat("x+", 30) + "gain"));
  EXPECT_THAT(message, HasSubstr("...\n" + repeat(" ", 65) + "^~~~\n"));
}

TEST(Errors, NameWhatIsRefused) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"const f = (n) => n && g(n), g = (n) => f(n - 1); return f(x);", "Recursion is not supported"},
      {"return 'a' + x;", "Strings are not supported"},
      {"if (x) throw 1;", "'throw' is not supported"},
      {"try { return 1; } catch (e) {} finally {}", "'try' is not supported"},
      {"return x[0];", "'x' is a number, not an array"},
      {"return [1, 2] * 2;", "'[1, 2]' is an array, not a number"},
      {"const v = [1, 2]; return v.x;", "read a vector with [0] to [3]"},
      {"const p = { y: 1 }; return p.z;", "'p' has no property 'z'"},
      {"return [1, 2, 3, 4, 5];", "has 5 elements"},
      {"return x ? [1, 2] : 1;", "every cell must have the same shape"},
      {"return Math.sine(1);", "'Math' has no 'sine'"},
      {"return x(1);", "'x' is a number, not a function"},
      {"return new Array(x).fill(0);", "known at compile time"},
      {"return new Array(-1)[0];", "must be whole"},
      {"v; let v;", "'v' is used before its declaration"},
      {"let v; let v;", "'v' is declared twice"},
      {"break;", "has no loop or label"},
      {"this.color(1, 1, 1);", "needs a graphical kernel"},
      {"return _toConsumableArray([1]);", "a build tool added this helper"},
  };
  for (const auto& [body, text] : cases) EXPECT_THAT(Kernel(body).error(), HasSubstr(text)) << body;
}

TEST(Limits, LongChainsAreNotDeep) {
  EXPECT_THAT(Kernel("return x" + repeat(" + 1", 5000) + ";", 2).run(), gives({5000, 5001}));
  EXPECT_THAT(Kernel("return x" + repeat(" && x", 2000) + ";", 2).run(), gives({0, 1}));
  std::string arms;
  std::string choices;
  for (int i = 1000; i > 0; --i) {
    arms += "if (x === " + std::to_string(i) + ") r = " + std::to_string(-i) + "; else ";
    choices += "x === " + std::to_string(i) + " ? " + std::to_string(-i) + " : ";
  }
  EXPECT_THAT(Kernel("let r; " + arms + "r = 7; return r + (" + choices + "8);", 2).run(), gives({15, -2}));
}

TEST(Limits, AreStated) {
  Kernel doubling("return f40(x);");
  doubling.helper("function f0(v) { return v * 3; }");
  for (int i = 1; i <= 40; ++i) {
    const std::string inner = "f" + std::to_string(i - 1);
    doubling.helper("function f" + std::to_string(i) + "(v) { return " + inner + "(" + inner + "(v)); }");
  }
  EXPECT_THAT(doubling.error(), HasSubstr("too large or complex"));
  EXPECT_THAT(Kernel("return new Float32Array(1e9)[0];").error(), HasSubstr("the limit is 32768 elements"));
  EXPECT_THAT(Kernel(repeat("if (x) ", 200) + "return 1;").error(), HasSubstr("nested too deeply"));
  EXPECT_THAT(
      Kernel("let list = null; while (x) list = { next: list }; while (list) list = list.next;").error(),
      HasSubstr("too "));
}

}  // namespace
}  // namespace lockstep::lower
