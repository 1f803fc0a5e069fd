#include <cmath>

#include "lower/kernel.h"

namespace lockstep::lower {
namespace {

using testing::HasSubstr;
using Cause = ir::FaultSite::Cause;

TEST(Turns, EachHasItsOwnLet) {
  const auto called = [](const std::string& loop) {
    return Kernel("const fs = []; " + loop + " return [fs[0](), fs[1](), fs[0]()];").run();
  };
  EXPECT_THAT(called("for (let i = 0; i < 3; i++) fs.push(() => i);"), gives({0, 1, 0}));
  EXPECT_THAT(called("for (var i = 0; i < 3; i++) fs.push(() => i);"), gives({3, 3, 3}));
  EXPECT_THAT(called("for (let i = 0; i < 4; i++) { fs.push(() => i++); i++; }"), gives({1, 3, 2}));
  EXPECT_THAT(called("for (let i = 0; i < 3; fs.push(() => i), i++);"), gives({1, 2, 1}));
}

TEST(Turns, AClosureKeepsItsTurnInALoopThatIsNotUnrolled) {
  EXPECT_THAT(
      Kernel("let s = 0; for (let i = 1, first = () => i; i < 4 + x; i++) s += first(); return s;").run(),
      gives({3}));
  EXPECT_THAT(Kernel("let s = 0, f; for (let i = 0; i < 3 + x; i++, s += f()) f = () => i; return s;").run(),
              gives({3}));
  EXPECT_THAT(Kernel("let s = 0; for (let i = 0; i < 6; i++) { (() => i++)(); s += i; } return s;").run(),
              gives({9}));
  EXPECT_THAT(Kernel("let f = () => 0; for (let i = 0; i < x; i++) f = () => i; return f();").error(),
              HasSubstr("holds a function"));
}

TEST(Holes, AreSkippedByTheMethodsThatSkipThem) {
  for (const std::string made :
       {"const v = [, 4, , 5];", "const v = new Array(4); v[x + 1] = 4; v[3] = 5;",
        "const v = [9, , 4, , 5].slice(x + 1);", "let v = [0]; if (!x) v = [, 4, , 5];"}) {
    const auto with = [&](const std::string& result) {
      return Kernel(made + " let c = 0; return " + result).run();
    };
    EXPECT_THAT(with("[v.reduce((s, e) => s + e, 1), v.reduce((s, e) => s * e), (v.forEach(() => c++), c)]"),
                gives({10, 20, 2}))
        << made;
    EXPECT_THAT(with("[v.every((e) => e > 0), v.some((e) => !e), v.indexOf(undefined), v.indexOf(5)]"),
                gives({1, 0, -1, 3}))
        << made;
    EXPECT_THAT(
        with("[v.includes(undefined), v.findIndex((e) => e === undefined), v[2] === undefined, v[0] ?? 7]"),
        gives({1, 0, 1, 7}))
        << made;
    EXPECT_THAT(with("[v.map((e) => ++c + e).reduce((s, e) => s + e), c, Array.from(v).indexOf(undefined)]"),
                gives({12, 2, 0}))
        << made;
  }
}

TEST(Holes, AreUndefinedElsewhere) {
  EXPECT_THAT(Kernel("let c = 0; for (const e of [1, , 2]) c += e === undefined; const [a = 5] = [,];"
                     "return [c, a, [...new Array(2)].map(() => 1)[1], [1, ,].pop() === undefined];")
                  .run(),
              gives({1, 5, 1, 1}));
  EXPECT_THAT(Kernel("let c = 0; const v = [, ,]; v[1] = v[0]; v.forEach(() => c++); return c;").run(),
              gives({1}));
}

TEST(Holes, CostAFilledArrayNothing) {
  const auto lowered = [](const std::string& made) {
    return Kernel("const v = " + made + "; v[x] = 2; return v.reduce((s, e) => s + e, 0);").lowered();
  };
  const ir::Function typed = lowered("new Float64Array(40)");
  const ir::Function filled = lowered("new Array(40).fill(0)");
  EXPECT_EQ(count(filled, ir::Op::If), count(typed, ir::Op::If));
  EXPECT_EQ(filled.locals.size(), typed.locals.size());
}

Kernel on_bytes(const std::string& body, std::vector<int> shape) {
  Kernel kernel = Kernel(body).array("a", {250, 3}, std::move(shape));
  kernel.signature.inputs[0].element = ir::Element::Uint8;
  return kernel;
}

TEST(TypedArguments, PassTheirTypeToCopies) {
  EXPECT_THAT(
      on_bytes("const b = a.slice(); b[0] += 10;"
               "return [b[0], a.map((v) => v / 2)[1], Array.from(a, (v) => v / 2)[1], Array.isArray(a)];",
               {2})
          .run(),
      gives({4, 1, 1.5, 0}));
  EXPECT_THAT(on_bytes("return [a.map((row) => row[1] / 2)[0], a[0].map((v) => v / 2)[1], Array.isArray(a),"
                       "Array.isArray(a[0])];",
                       {1, 2})
                  .run(),
              gives({1.5, 1, 1, 0}));
  EXPECT_THAT(on_bytes("return (x ? a : [1, 2]).slice()[0];", {2}).error(),
              HasSubstr("the same type of array"));
}

Cause first_cause(Kernel kernel) {
  const ir::Function fn = kernel.lowered();
  return fn.faults.at(kernel.cells(fn).at(0).fault.value().site).cause;
}

TEST(Reduce, NeedsAnElementOrASeed) {
  EXPECT_THAT(Kernel("return a.reduce((p, q) => p + q);").array("a", {}).error(), HasSubstr("'a' is empty"));
  EXPECT_THAT(Kernel("return a.reduce((p, q) => p + q, 3);").array("a", {}).run(), gives({3}));
  EXPECT_EQ(first_cause(Kernel("return [1].slice(x + 1).reduce((p, q) => p + q);")), Cause::EmptyReduce);
  EXPECT_EQ(first_cause(Kernel("const v = new Array(2); if (x) v[x] = 1; return v.reduce((p, q) => p + q);")),
            Cause::EmptyReduce);
  EXPECT_EQ(first_cause(Kernel("return new Array(2).reduce((p, q) => p + q);")), Cause::EmptyReduce);
}

TEST(Lengths, FollowTheRuleOfEachConstructor) {
  const auto length_of = [](const std::string& made, double n) {
    return Kernel("return " + made + ".length;").number("n", n);
  };
  for (const double bad : {-1.0, 2.5, double{NAN}}) {
    EXPECT_EQ(first_cause(length_of("new Array(n)", bad)), Cause::BadLength);
    EXPECT_EQ(first_cause(length_of("Array(n).fill(0)", bad)), Cause::BadLength);
  }
  EXPECT_EQ(length_of("new Int8Array(n)", -1).fault(), "new Int8Array(n)[-1]");
  EXPECT_THAT(length_of("new Int8Array(n)", 2.5).run(), gives({2}));
  EXPECT_THAT(length_of("new Int8Array(2.5)", 0).run(), gives({2}));
  EXPECT_THAT(length_of("new Int8Array(n)", NAN).run(), gives({0}));
  EXPECT_THAT(length_of("Array.from({ length: n })", -1).run(), gives({0}));
  EXPECT_THAT(length_of("new Array(false)", 0).run(), gives({1}));
  EXPECT_THAT(length_of("new Array(2.5)", 0).error(), HasSubstr("length"));
}

TEST(Defaults, AreTakenByUndefinedAlone) {
  const auto given = [](ir::Input input) {
    return Kernel::from_source("function (a = 5) { return a + 1; }").input("a", std::move(input));
  };
  EXPECT_THAT(given({.kind = ir::Input::Kind::Undefined}).run(), gives({6}));
  EXPECT_THAT(given({.kind = ir::Input::Kind::Unusable, .description = "undefined"}).error(),
              HasSubstr("'a' is"));
}

TEST(Keys, HaveTheirEscapesDecoded) {
  EXPECT_THAT(Kernel(R"(return this.constants["caf\xe9"] + { '\u{61}': 1 }.a;)").constant("café", 5).run(),
              gives({6}));
}

TEST(Limits, CountTheNestingThatWasWritten) {
  const auto nested = [](int depth) {
    return Kernel("const v = [0, 0]; " + repeat("for (let i = 0; i < n; i++) ", depth) +
                  "v[x]++; return v[0];")
        .number("n", 1);
  };
  EXPECT_THAT(nested(128).run(), gives({1}));
  EXPECT_THAT(nested(129).error(), HasSubstr("the limit is 128 levels"));
}

}  // namespace
}  // namespace lockstep::lower
