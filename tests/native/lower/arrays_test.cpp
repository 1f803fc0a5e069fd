#include <cmath>

#include "lower/kernel.h"

namespace lockstep::lower {
namespace {

using testing::HasSubstr;

TEST(LocalArrays, ARowThatIsNotThereHoldsTheNumberZero) {
  EXPECT_THAT(Kernel("const m = [[1], [2]]; return m[x][0] === 0;", 3).run(), gives({0, 0, 1}));
  EXPECT_THAT(Kernel("const m = [[[1]]]; return m[x][0][0] === 0;", 2).run(), gives({0, 1}));
  EXPECT_THAT(Kernel("const m = [{ v: 1 }]; return m[x].v === 0;", 2).run(), gives({0, 1}));
  EXPECT_THAT(Kernel("const m = [[[1]]]; const v = m[1][0][0]; return v === 0;").run(), gives({1}));
  EXPECT_THAT(Kernel("const m = [[1]]; return m[x]?.[0] ?? 7;", 2).run(), gives({1, 7}));
}

TEST(LocalArrays, TakeRunTimeIndicesAndGiveZeroOutOfRange) {
  EXPECT_THAT(Kernel("const m = [[1, 2]]; return m[1][0];").run(), gives({0}));
  EXPECT_THAT(Kernel("const v = [4, 5]; v[x & 1] += 10; return v[x - 1];", 4).run(), gives({0, 4, 5, 0}));
  EXPECT_THAT(Kernel("const m = [[1, 2], [3, 4]]; m[x & 1][1] *= 10; return m[x][1] + m[0][x / 2];", 3).run(),
              gives({21, 41, 20}));
}

TEST(LocalArrays, ATableMayBeBuiltRowByRowInALoop) {
  EXPECT_THAT(
      Kernel("const t = new Array(3); for (let i = 0; i < 3; i++) t[i] = new Array(3).fill(1);"
             "for (let i = 1; i < 3; i++) for (let j = 1; j < 3; j++) t[i][j] = t[i - 1][j] + t[i][j - 1];"
             "return t[x][2];",
             3)
          .run(),
      gives({1, 3, 6}));
}

TEST(LocalArrays, TypedOnesConvertOnStore) {
  const auto stored = [](const std::string& type) {
    return Kernel("const v = new " + type + "(1); v[0] = a[x]; v[1] = 9; return v[0];", 4)
        .array("a", {-1.5, 2.5, 40000, NAN})
        .run();
  };
  EXPECT_THAT(stored("Int8Array"), gives({-1, 2, 64, 0}));
  EXPECT_THAT(stored("Uint8Array"), gives({255, 2, 64, 0}));
  EXPECT_THAT(stored("Uint8ClampedArray"), gives({0, 2, 255, 0}));
  EXPECT_THAT(stored("Int16Array"), gives({-1, 2, -25536, 0}));
  EXPECT_THAT(stored("Uint32Array"), gives({4294967295, 2, 40000, 0}));
  EXPECT_THAT(stored("Float32Array"), gives({-1.5, 2.5, 40000, NAN}));
}

TEST(LocalArrays, KeepTheTypesOfTheirElements) {
  EXPECT_THAT(
      Kernel("const seen = new Array(40).fill(false); seen[x] = true; return seen[1] === true;", 2).run(),
      gives({0, 1}));
  EXPECT_THAT(Kernel("const memo = new Array(40); memo[x] = 0; return memo[1] === undefined;", 2).run(),
              gives({1, 0}));
}

TEST(LocalArrays, AWriteOutOfRangeIsAFault) {
  EXPECT_EQ(Kernel("const v = [1, 2]; v[x] = 0; return v[0];", 3).fault(), "v[2]");
  Kernel checked("const v = [1, 2]; return x < 9 ? v[x - 1] : v[99];", 2);
  checked.signature.check_bounds = true;
  EXPECT_EQ(checked.fault(), "v[-1]");
}

TEST(LocalArrays, GrowWhereTheirLengthStaysKnown) {
  EXPECT_THAT(Kernel("const v = []; for (let i = 0; i < 3; i++) v.push(i + x); return v;", 2).run(),
              gives({0, 1, 2, 1, 2, 3}));
  EXPECT_THAT(
      Kernel("const f = [0, 1]; for (let i = 2; i < 30; i++) f[i] = f[i - 1] + f[i - 2]; return f[x + 28];",
             2)
          .run(),
      gives({317811, 514229}));
}

TEST(LocalArrays, MayHaveALengthKnownOnlyAtRunTime) {
  EXPECT_THAT(
      Kernel("const v = new Array(x).fill(2); return [v.length, v[1], v.reduce((s, e) => s + e, 0)];", 3)
          .run(),
      gives({0, 0, 0, 1, 0, 2, 2, 2, 4}));
  EXPECT_THAT(Kernel("const v = []; for (let i = 0; i < x; i++) if (i !== 1) v[v.length] = i; return "
                     "[v.pop(), v.length];",
                     4)
                  .run(),
              gives({NAN, 0, 0, 0, 0, 0, 2, 1}));
  EXPECT_THAT(
      Kernel("const queue = [x]; for (const n of queue) if (n > 0) queue.push(n - 1); return queue.length;",
             3)
          .run(),
      gives({1, 2, 3}));
  EXPECT_THAT(Kernel("let run = []; for (let i = 0; i < x; i++) { if (i === 2) run = [7]; run.push(i); } "
                     "return [run.length, run[0]];",
                     5)
                  .run(),
              gives({0, 0, 1, 0, 2, 0, 2, 7, 3, 7}));
  EXPECT_THAT(Kernel("const v = []; for (let i = 0; i < x; i++) v.push(i * 2); return v[1];", 3).run(),
              gives({0, 0, 2}));
}

TEST(LocalArrays, ALengthKnownOnlyAtRunTimeHasALimit) {
  EXPECT_EQ(Kernel("return new Float32Array(n)[0];").number("n", 256).fault(), "");
  EXPECT_EQ(Kernel("return new Float32Array(n)[0];").number("n", 257).fault(), "new Float32Array(n)[257]");
  EXPECT_EQ(Kernel("const v = []; while (v.length < 300) v.push(1); return v[0];").fault(), "v[257]");
  EXPECT_THAT(Kernel("const v = []; if (x) v.push([1]); return 0;").error(),
              HasSubstr("known at compile time"));
}

TEST(LocalArrays, HaveTheCommonMethods) {
  const auto on_list = [](const std::string& body) { return Kernel(body).array("a", {3, 1, 4, 1}).run(); };
  EXPECT_THAT(on_list("return a.map((v, i) => v * i).slice(-3);"), gives({1, 8, 3}));
  EXPECT_THAT(
      on_list(
          "return [a.reduce((s, v) => s + v), a.indexOf(1), a.some((v) => v > 3), a.every((v) => v > 3)];"),
      gives({9, 1, 1, 0}));
  EXPECT_THAT(on_list("return Float32Array.from(a).fill(0, 1, -1);"), gives({3, 0, 0, 1}));
  EXPECT_THAT(on_list("const t = Array.from({ length: 3 }, (_, i) => [i, i]); t[a[1]][0] = 7; return t[1];"),
              gives({7, 1}));
}

TEST(Records, HoldNumbersAndArrays) {
  EXPECT_THAT(
      Kernel(
          "const p = { x, v: [1, 2] }; for (let i = 0; i < 3; i++) p.x += p.v[1]; const q = { ...p, y: 1 };"
          "return q.x + q.y;",
          2)
          .run(),
      gives({7, 8}));
  EXPECT_THAT(Kernel("const ps = [{ m: 1 }, { m: 2 }]; ps[x].m *= 10; let s = 0; for (const p of ps) s += "
                     "p.m; return s;",
                     2)
                  .run(),
              gives({12, 21}));
  EXPECT_THAT(
      Kernel("let hit = null; for (let i = 0; i < x; i++) hit = { t: i }; return hit?.t ?? -1;", 3).run(),
      gives({-1, 0, 1}));
}

TEST(Aliases, ShareOneArray) {
  EXPECT_THAT(
      Kernel("const p = [1, 2]; var q = p; const zero = (v) => { v[1] = 0; }; q[0] = 5; zero(q); return p;")
          .run(),
      gives({5, 0}));
  EXPECT_THAT(Kernel("const a = [1], b = [2]; (x ? a : b)[0] = 9; return [a[0], b[0]];", 2).run(),
              gives({1, 9, 9, 2}));
}

TEST(Aliases, ArraysMayBeSwappedInALoop) {
  for (const std::string swap : {"[a, b] = [b, a];", "const t = a; a = b; b = t;"}) {
    for (const std::string length : {"3", "40"}) {
      EXPECT_THAT(
          Kernel(
              "let a = new Array(" + length +
                  ").fill(1), b = a.slice();"
                  "const step = (to, from) => { for (let j = 1; j < 3; j++) to[j] = from[j] + from[j - 1]; };"
                  "for (let i = 0; i < x; i++) { step(b, a);" +
                  swap + "} return a[2];",
              4)
              .run(),
          gives({1, 2, 4, 7}));
    }
  }
}

TEST(Aliases, AnOlderNameKeepsTheOlderArray) {
  EXPECT_THAT(Kernel("let v = [1, 1]; if (x) v = [2, 2]; const old = v; for (let i = 0; i < 2; i++) v = "
                     "[v[1] + old[0], v[0]];"
                     "return [old[0], v[0], v[1]];",
                     2)
                  .run(),
              gives({1, 2, 2, 2, 4, 4}));
  EXPECT_THAT(
      Kernel("let m = [[1], [2]]; for (let i = 0; i < x; i++) m = [m[1], m[0]]; return [m[0][0], m[1][0]];",
             3)
          .run(),
      gives({1, 2, 2, 1, 1, 2}));
}

TEST(Aliases, AnArrayMayComeFromAnEarlierTurn) {
  EXPECT_THAT(Kernel("let last, s = 0; for (let i = 0; i < 3; i++) { if (i + x > 0 && last) s += last[0]; "
                     "last = [i + 1]; }"
                     "return s;")
                  .run(),
              gives({3}));
}

TEST(Aliases, ACopyThatCouldBeObservedIsRefusedByName) {
  EXPECT_THAT(Kernel("const a = [1], b = [2]; let cursor = a; if (x) cursor = b; cursor[0] = 9; return a[0];")
                  .error(),
              HasSubstr("'cursor' is rebound in a branch or loop"));
  EXPECT_THAT(Kernel("const a = [1]; let kept = [0], s = 0;"
                     "for (let i = 0; i < 3; i++) { a[0]++; s += kept[0]; kept = a; } return s;")
                  .error(),
              HasSubstr("'kept' is rebound"));
}

}  // namespace
}  // namespace lockstep::lower
