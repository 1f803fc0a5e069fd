#include <cmath>

#include "lower/kernel.h"

namespace lockstep::lower {
namespace {

TEST(Statements, LoopsOfEveryKindRunToTheirEnd) {
  EXPECT_THAT(Kernel("let s = 0; for (let i = 0, j = 9; i < x; i++, j--) s += j; return s;", 3).run(),
              gives({0, 9, 17}));
  EXPECT_THAT(Kernel("let n = 0; while (n < 5000) n++; return n;").run(), gives({5000}));
  EXPECT_THAT(Kernel("let n = 0; do { if (++n < 2) continue; } while (n < x); return n;", 4).run(),
              gives({1, 1, 2, 3}));
  EXPECT_THAT(Kernel("let n = 0; for (;;) if (++n > x) return n;", 2).run(), gives({1, 2}));
  EXPECT_THAT(Kernel("let s = 0; for (const v of a) { if (v > 4) break; s += v; } return s;")
                  .array("a", {1, 2, 5, 3})
                  .run(),
              gives({3}));
}

TEST(Statements, AValueSetLateInALoopIsSeenByTheNextTurn) {
  EXPECT_THAT(
      Kernel("let a = 0, b = 0, c = 0; for (let i = 0; i < x; i++) { if (b) c = 1; if (a) b = 1; a = 1; }"
             "return a + b + c;",
             4)
          .run(),
      gives({0, 1, 2, 3}));
  EXPECT_THAT(
      Kernel("let n = 0; const bump = () => { n++; }; let s = 0; while (n < 3) { s += n; bump(); } return s;")
          .run(),
      gives({3}));
}

TEST(Statements, LabelsNameLoopsAndBlocks) {
  EXPECT_THAT(
      Kernel("let n = 0; a: b: for (let i = 0; i < 3; i++) for (;;) { n++; if (i < x) continue a; break b; }"
             "return n;",
             4)
          .run(),
      gives({1, 2, 3, 3}));
  EXPECT_THAT(Kernel("let r = 1; done: { if (x) break done; r = 2; } return r;", 2).run(), gives({2, 1}));
}

TEST(Statements, SwitchFallsThroughAndTakesDefaultAnywhere) {
  EXPECT_THAT(Kernel("let r = 0; switch (x) { case 0: r += 1; default: r += 10; case 1: r += 100; break; "
                     "case 2: r = 5; }"
                     "return r;",
                     4)
                  .run(),
              gives({111, 100, 5, 110}));
  EXPECT_THAT(
      Kernel("let n = 0; switch (x) { case n++: case n++: { if (x) break; n += 10; } case n++: n += 100; }"
             "return n;",
             4)
          .run(),
      gives({111, 2, 103, 3}));
  EXPECT_THAT(
      Kernel("switch (true) { case x < 1: return 5; case x < 2: return 6; default: return 7; }", 3).run(),
      gives({5, 6, 7}));
}

TEST(Statements, VarIsHoistedAndLetIsNot) {
  EXPECT_THAT(Kernel("if (x) { var v = 2; } var v; return v * 1;", 2).run(), gives({NAN, 2}));
  EXPECT_THAT(Kernel("let v = 1; { let v = 2; v++; } return v;").run(), gives({1}));
  EXPECT_THAT(
      Kernel("let s = 0; for (let i = 0; i < 2; i++) { let v; if (!i) v = 5; s += v ?? 1; } return s;").run(),
      gives({6}));
}

TEST(Statements, APathWithoutAReturnGivesZero) {
  EXPECT_THAT(Kernel("'use strict'; debugger; if (x === 1) return; if (x) return [3, 4];", 3).run(),
              gives({0, 0, 0, 0, 3, 4}));
  EXPECT_THAT(Kernel("return x ? 5 : void 0;", 2).run(), gives({0, 5}));
}

TEST(Statements, LoopMaxIterationsSparesAConstantBound) {
  Kernel kernel(
      "let a = 0, b = 0, c = 0; for (let i = 0; i < 9; i++) a++; for (let i = 0; i < n; i++) b++;"
      "while (c < 9) c++; return [a, b, c];");
  kernel.number("n", 9).signature.loop_max_iterations = 4;
  EXPECT_THAT(kernel.run(), gives({9, 4, 4}));
}

TEST(Statements, APlainLoopIsOneScopeAndOneExit) {
  const ir::Function fn = Kernel("let s = 0; for (var i = 0; i < 9; i++) s += twice(i); return s;")
                              .helper("function twice(v) { return v * 2; }")
                              .lowered();
  EXPECT_EQ(count(fn, ir::Op::Scope), 1);
  EXPECT_EQ(count(fn, ir::Op::Exit), 1);
  EXPECT_EQ(fn.locals.size(), 2U);
}

}  // namespace
}  // namespace lockstep::lower
