#include "lower/kernel.h"

namespace lockstep::lower {
namespace {

using testing::HasSubstr;

TEST(Calls, AKernelMayBeAnArrowOrAMethod) {
  for (const char* source : {"v => v + 1", "(v) => { return v + 1 }", "next(v) { return v + 1; }",
                             "(function (v) { return v + 1; });", "['a' + 1](v) { return v + 1; }"}) {
    EXPECT_THAT(Kernel::from_source(source).number("v", 2).run(), gives({3})) << source;
  }
}

TEST(Calls, ParametersTakeDefaultsPatternsAndTheRest) {
  EXPECT_THAT(
      Kernel("const f = (a, b = a * 2) => a + b; return [f(1), f(1, 5), f(1, x ? 0 : undefined)];", 2).run(),
      gives({3, 6, 3, 3, 6, 1}));
  EXPECT_THAT(Kernel("const f = ([a, , b = 7], { k: c }, ...d) => [a, b, c, d.length]; return f([1, 2], { k: "
                     "3 }, 0, 0);")
                  .run(),
              gives({1, 7, 3, 2}));
}

TEST(Calls, FunctionsAreValues) {
  EXPECT_THAT(
      Kernel("const adder = (k) => (v) => v + k; const twice = (f, v) => f(f(v)); return twice(adder(x), 1);",
             2)
          .run(),
      gives({1, 3}));
  EXPECT_THAT(Kernel("const f = x ? (v) => v * 2 : (v) => -v; return f(3);", 2).run(), gives({-3, 6}));
  EXPECT_THAT(Kernel("const f = x ? Math.ceil : Math.floor; return f(1.5);", 2).run(), gives({1, 2}));
  EXPECT_THAT(Kernel("const p = { k: 3, times(v) { return this.k * v; } }; return p.times(2);").run(),
              gives({6}));
}

TEST(Calls, HelpersSeeThisButNotTheKernelsVariables) {
  EXPECT_THAT(Kernel("return at() + at.call(this);", 2)
                  .helper("function at() { return this.thread.x + this.output.x; }")
                  .run(),
              gives({4, 6}));
  EXPECT_THAT(Kernel("return f();").helper("function f() { return x; }").error(),
              HasSubstr("Identifier is not defined: 'x' (f:1:23)"));
}

TEST(Calls, AHelperThatIsNotCalledNeedNotParse) {
  EXPECT_THAT(Kernel("return f();")
                  .helper("function g() { try { /[(/ } }")
                  .helper("function f() { return 1; }")
                  .helper("function f() { return 2; }")
                  .run(),
              gives({2}));
}

TEST(Calls, BuildToolsMayRenameAndWrapThings) {
  const char* square = "function square(v) { return v * v; }";
  EXPECT_THAT(Kernel("return [(0, _m.square)(2), _m.square(3), Object(m['square'])(4), __pow(5, 2)];")
                  .helper(square)
                  .run(),
              gives({4, 9, 16, 25}));
  EXPECT_THAT(
      Kernel("cov_1a().s[0]++; var p = _slicedToArray([4], 2); return [_this2.output.x, p[1] === void 0];")
          .run(),
      gives({1, 1}));
  Kernel defaults = Kernel::from_source(
      "function (a) { var b = arguments.length > 1 && arguments[1] !== undefined ? arguments[1] : 5; return "
      "a + b; }");
  EXPECT_THAT(defaults.number("a", 1).run(), gives({6}));
  EXPECT_THAT(defaults.number("b", 1).run(), gives({2}));
  EXPECT_EQ(parameters_of(defaults.program).names.size(), 2U);
  EXPECT_EQ(parameters_of(defaults.program).required, 1);
}

TEST(Calls, AMappedFunctionsCellIsItsLastResult) {
  Kernel kernel("if (x) { add(1, 1); add(x, 5); } pair(x); return 9;", 2);
  kernel.program.mapped = {{"sum", {"", "function add(a, b) { return a + b; }"}},
                           {"pair", {"", "(v) => [v, -1]"}}};
  EXPECT_THAT(kernel.run(), gives({9, 0, 0, -1, 9, 6, 1, -1}));
  EXPECT_EQ(kernel.lowered().outputs[1].name, "sum");
  EXPECT_EQ(kernel.lowered().outputs[2].components, 2);
}

TEST(Calls, TheLastColourWinsAndNoneIsOpaqueBlack) {
  Kernel kernel(
      "if (x) this.color(9, 9, 9, 9); if (x === 1) this.color(0.5); if (x === 2) this.color(1, 2, 3);", 3);
  kernel.signature.graphical = true;
  EXPECT_THAT(kernel.run(), gives({0, 0, 0, 1, 0.5, 0, 0, 1, 1, 2, 3, 1}));
}

TEST(Natives, GlslGivesItsSignatureAndWhatItCalls) {
  Kernel kernel("return mix2([1, 2], x, x > 0)[2];");
  kernel.program.injected = "float base() { return 1.0; }";
  kernel.program.natives = {
      {"unused", "not even GLSL"},
      {"mix2", "// mix2(\nhighp vec3 mix2(const in vec2 a, int n, bool b) { return vec3(a, part()); }"},
      {"part", "float part(void) { return base(); }"}};
  const ir::Function fn = kernel.lowered();
  ASSERT_EQ(fn.natives.size(), 1U);
  EXPECT_EQ(fn.natives[0].result.components, 3);
  ASSERT_EQ(fn.natives[0].parameters.size(), 3U);
  EXPECT_EQ(fn.natives[0].parameters[1].kind, ir::Kind::Int);
  EXPECT_EQ(fn.native_source, kernel.program.injected + "\n" + kernel.program.natives[2].source + "\n" +
                                  kernel.program.natives[1].source + "\n");
}

TEST(Natives, JavaScriptIsCompiledAndBeatsAHelper) {
  Kernel kernel("return f(2) + g();");
  kernel.helper("function f() { return 0; }").program.natives = {{"f", "function f(v) { return v * g(); }"}};
  kernel.program.injected = "const k = 10; function g() { return k; }";
  EXPECT_THAT(kernel.run(), gives({30}));
}

TEST(Natives, ABadSignatureIsNamed) {
  Kernel kernel("return f(1);");
  kernel.program.natives = {{"f", "float f(out float v) {}"}};
  EXPECT_THAT(kernel.error(), HasSubstr("has 'out' in its signature"));
  kernel.program.natives = {{"f", "float g(float v) {}"}};
  EXPECT_THAT(kernel.error(), HasSubstr("does not define it"));
  kernel.program.natives = {{"f", "float f() {}"}};
  EXPECT_THAT(kernel.error(), HasSubstr("takes 0 arguments, not 1"));
}

}  // namespace
}  // namespace lockstep::lower
