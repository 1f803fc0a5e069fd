#include <cmath>

#include "lower/kernel.h"

namespace lockstep::lower {
namespace {

TEST(Expressions, OperatorsHaveTheirPrecedence) {
  EXPECT_THAT(Kernel("return 1 + 2 * x ** 2 ** 2 - 7 % 4 / 2;", 3).run(), gives({-0.5, 1.5, 31.5}));
  EXPECT_THAT(Kernel("return 1 << x + 1 | 8 ^ 12 & 6;", 2).run(), gives({14, 12}));
  EXPECT_THAT(Kernel("return [~x, -x >>> 28, -5 >> x, x >= 1];", 2).run(),
              gives({-1, 0, -5, 0, -2, 15, -3, 1}));
}

TEST(Expressions, OperandsAreEvaluatedOnceFromLeftToRight) {
  EXPECT_THAT(Kernel("let i = x; return i++ * 100 + i++ * 10 + --i;", 2).run(), gives({11, 122}));
  EXPECT_THAT(Kernel("let n = x; const next = () => ++n; n += next(); return n;", 2).run(), gives({1, 3}));
  EXPECT_THAT(Kernel("let i = 0; const v = [5, 6]; v[i++] += 10; v[i] = i = 7; return v;").run(),
              gives({15, 7}));
}

TEST(Expressions, LogicalOperatorsGiveAnOperandAndSkipTheOther) {
  EXPECT_THAT(Kernel("return [x || 7, x && 7];", 2).run(), gives({7, 0, 1, 7}));
  EXPECT_THAT(Kernel("let n = 0; x > 0 && n++; x > 1 || (n += 10); return n;", 3).run(), gives({10, 11, 1}));
  EXPECT_THAT(Kernel("let v; if (x) v = x - 1; return v ?? 9;", 3).run(), gives({9, 0, 1}));
  EXPECT_THAT(Kernel("let p = x, q = x, r = null; p ||= 5; q &&= 6; r ?\?= 7; return [p, q, r];", 2).run(),
              gives({5, 0, 7, 1, 6, 7}));
}

TEST(Expressions, NaNIsFalsyAndUnequalToItself) {
  EXPECT_THAT(Kernel("const v = a[x]; return [v ? 1 : 0, v !== v, v >= 0];", 2).array("a", {NAN, -2}).run(),
              gives({0, 1, 0, 1, 0, 0}));
}

TEST(Expressions, StrictEqualityKnowsTypesThatDependOnThePath) {
  const std::string mixed = "let v; if (x === 1) v = true; if (x === 2) v = 1; if (x === 3) v = null;";
  EXPECT_THAT(Kernel(mixed + "return v === 1;", 4).run(), gives({0, 0, 1, 0}));
  EXPECT_THAT(Kernel(mixed + "return v == 1;", 4).run(), gives({0, 1, 1, 0}));
  EXPECT_THAT(Kernel(mixed + "return v === undefined;", 4).run(), gives({1, 0, 0, 0}));
  EXPECT_THAT(Kernel(mixed + "return v == null;", 4).run(), gives({1, 0, 0, 1}));
  EXPECT_THAT(Kernel(mixed + "return v == 0;", 4).run(), gives({0, 0, 0, 0}));
  EXPECT_THAT(Kernel(mixed + "return v + 1;", 4).run(), gives({NAN, 2, 2, 1}));
  EXPECT_THAT(Kernel(mixed + "return typeof v === 'boolean';", 4).run(), gives({0, 1, 0, 0}));
  EXPECT_THAT(Kernel(mixed + "return typeof v > 'u';", 4).run(), gives({1, 0, 0, 0}));
}

TEST(Expressions, MathTakesAnyNumberOfArguments) {
  EXPECT_THAT(Kernel("return [Math.max(), Math.min(3, x, 2), Math.hypot(-3), Math.hypot(2, 3, 6)];").run(),
              gives({-INFINITY, 0, 3, 7}));
  EXPECT_THAT(Kernel("return [Math.abs(), Math.max(...[1, 9], 4), Math.min.apply(Math, a)];")
                  .array("a", {4, 2})
                  .run(),
              gives({NAN, 9, 2}));
  EXPECT_THAT(Kernel("return Math.sign(a[x]);", 4).array("a", {-0.25, 0, 9, NAN}).run(),
              gives({-1, 0, 1, NAN}));
  EXPECT_THAT(Kernel("const { floor, PI } = Math; return floor(PI) + Math.clz32(1);").run(), gives({34}));
}

TEST(Expressions, NumberTestsConvertOnlyInTheirGlobalForm) {
  EXPECT_THAT(
      Kernel("return [isNaN(undefined), Number.isNaN(undefined), isFinite(true), Number.isFinite(true)];")
          .run(),
      gives({1, 0, 1, 0}));
  EXPECT_THAT(Kernel("return Number.isInteger(a[x]);", 3).array("a", {2, 2.5, INFINITY}).run(),
              gives({1, 0, 0}));
  EXPECT_THAT(Kernel("return [Number(x > 0), Boolean(x), Number.EPSILON > 0];", 2).run(),
              gives({0, 0, 1, 1, 1, 1}));
}

TEST(Expressions, EachRandomNumberIsANewDraw) {
  const Numbers draws =
      Kernel("const v = [0, 0, 0]; for (let i = 0; i < 3; i++) v[i] = Math.random(); return v;").run();
  EXPECT_NE(draws.at(0), draws.at(1));
  EXPECT_NE(draws.at(1), draws.at(2));
}

TEST(Expressions, ConstantsFoldThroughVariablesAndCalls) {
  const ir::Function fn = Kernel("var n = this.constants.n; n *= 2; if (big(n)) return n; return nowhere;")
                              .constant("n", 4)
                              .helper("function big(v) { if (v > 5) return true; return false; }")
                              .lowered();
  EXPECT_TRUE(fn.body.insts.empty());
  EXPECT_EQ(fn[fn.body.yields[0]].value, 8);
}

}  // namespace
}  // namespace lockstep::lower
