#include "lower/cap_loops.h"

#include "lower/kernel.h"

namespace lockstep::lower {
namespace {

Kernel with_maximum(const std::string& body, int maximum) {
  Kernel kernel = Kernel::from_source("(n) => { let c = 0; " + body + "\nreturn c }").number("n", 9);
  kernel.signature.loop_max_iterations = maximum;
  return kernel;
}

std::optional<Program> capped(const Kernel& kernel) { return cap_loops(kernel.program, kernel.signature); }

TEST(CapLoops, CountsTurnsInFrontOfTheBody) {
  EXPECT_EQ(capped(with_maximum("a: while (c < n)\nc++", 4)).value().source,
            "(n) => { let c = 0; { let turns$ = 0; a: while (c < n)\n if (turns$++ >= 4) break; else "
            "c++}\nreturn c }");
}

TEST(CapLoops, LeavesExemptLoopsAlone) {
  EXPECT_FALSE(capped(with_maximum("for (let i = 0; i < 9; i++) c++; for (const v of [1, 2]) c++;", 1)));
  EXPECT_FALSE(capped(with_maximum("while (c < n) c++;", 0)));
}

TEST(CapLoops, MeansWithoutAMaximumWhatTheOriginalMeansWithOne) {
  for (const char* body : {
           "for (let i = 0; i < n; i++) c++",
           "do{c++}while(c<n)c*=2",
           "do c++\nwhile (++c < 99)",
           "if (n) do c++; while (c < n); else c = -1;",
           "if (n) while (c < n) if (n) c++; else c--; else c = -1;",
           "a: b: for (let i = 0; i < n; i++) for (;;) { c++; if (c % 3) continue a; if (c > 7) break b; }",
           "while (true) while (true) c++ // twice",
           "while(true)c++;while(true)c++;for(;;);",
           "let turns$ = 2; while (true) c += turns$;",
           "for (let i = 0; i < 9; i++) for (let j = 0; j < n; j++) c++;",
           "const f = (m) => { for (let i = 0; i < m; i++) c++; }; f(n); f(n); f(2);",
       }) {
    Kernel original = with_maximum(body, 4);
    Kernel rewritten = with_maximum(body, 0);
    rewritten.program = capped(original).value();
    EXPECT_EQ(rewritten.run(), original.run()) << rewritten.program.source;
  }
}

TEST(CapLoops, RewritesEveryKindOfText) {
  const auto counter = [](const std::string& name) {
    return "function " + name + "() { let c = 0; while (c < 9) c++; return c; }";
  };
  Kernel kernel = with_maximum("c = f() + g() + h() + k();", 2);
  kernel.program.helpers = {{"", counter("unused")}, {"", counter("f")}};
  kernel.program.mapped = {{"g", {"", counter("g")}}};
  kernel.program.natives = {{"h", counter("h")}};
  kernel.program.injected = counter("k");
  kernel.program = capped(kernel).value();
  kernel.signature.loop_max_iterations = 0;
  EXPECT_THAT(kernel.run(), gives({8, 2}));
  EXPECT_EQ(kernel.program.helpers[0].source, counter("unused"));
}

TEST(CapLoops, RefusesALoopThatOnlySomeCallsEnd) {
  EXPECT_THROW(capped(with_maximum("const f = (m) => { for (let i = 0; i < m; i++) c++; }; f(n); f(9);", 4)),
               SourceError);
}

}  // namespace
}  // namespace lockstep::lower
