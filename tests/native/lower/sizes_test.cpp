#include <algorithm>
#include <optional>

#include "ir/text.h"
#include "lower/kernel.h"

namespace lockstep::lower {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// What a call gives `function (q, m, n)`: a list, a matrix, the number 9, and a grid.
struct Sample {
  int length = 3;
  int rows = 2;
  int width = 3;
  int cells = 2;
  ir::Element element = ir::Element::Any;
};

Numbers counting(int count) {
  Numbers numbers;
  for (int i = 0; i < count; ++i) numbers.push_back(i % 7 * 40 + 1);
  return numbers;
}

Kernel special(const std::string& body, const Sample& sample, int loop_max_iterations = 0) {
  Kernel kernel(body, sample.cells);
  kernel.array("q", counting(sample.length));
  kernel.array("m", counting(sample.rows * sample.width), {sample.rows, sample.width}).number("n", 9);
  kernel.signature.inputs[0].element = kernel.signature.inputs[1].element = sample.element;
  kernel.signature.loop_max_iterations = loop_max_iterations;
  return kernel;
}

Kernel general(const std::string& body, const Sample& sample, int loop_max_iterations = 0) {
  Kernel kernel = special(body, sample, loop_max_iterations);
  kernel.signature.grid.dynamic = true;
  kernel.signature.inputs[0].dynamic_shape = kernel.signature.inputs[1].dynamic_shape = true;
  return kernel;
}

std::optional<ir::Function> try_lowering(Kernel kernel) {
  try {
    return kernel.lowered();
  } catch (const SourceError&) {
    return std::nullopt;
  }
}

bool serves(const ir::Function& fn, const Sample& sample) {
  const auto value_of = [&](const ir::Param& param) -> double {
    if (param.source == ir::Param::Source::Element) return static_cast<int>(sample.element);
    if (param.source == ir::Param::Source::GridSize) return sample.cells;
    if (param.index == 0) return sample.length;
    return param.axis == 0 ? sample.rows : sample.width;
  };
  return std::ranges::all_of(fn.requirements, [&](const ir::Requirement& requirement) {
    return requirement.evaluate(value_of) == requirement.value;
  });
}

/// Each cell's values, or its fault.
std::string outcome(const ir::Function& fn, const Sample& sample) {
  std::string text;
  for (const ir::Outcome& cell : special("", sample).cells(fn)) {
    if (cell.fault) {
      const ir::FaultSite& site = fn.faults[cell.fault->site];
      text += "fault " + std::to_string(static_cast<int>(site.cause)) + " of " + site.subject + " at " +
              ir::number_text(cell.fault->detail);
    } else {
      for (const double value : cell.values) text += ir::number_text(value + 0.0) + " ";
    }
    text += "; ";
  }
  return text;
}

const std::vector<Sample> kSamples = {
    {0, 1, 1, 1},   {1, 2, 2, 4},   {2, 4, 2, 4},   {3, 1, 4, 4},
    {3, 3, 3, 5},   {4, 5, 3, 2},   {6, 2, 5, 3},   {20, 6, 2, 1},
    {256, 2, 1, 2}, {280, 3, 2, 2}, {300, 3, 4, 3}, {3, 2, 3, 2, ir::Element::Uint8},
};

/// Whatever general code serves a call must give what the special code for that call gives.
void expect_agreement(const std::string& body, int loop_max_iterations = 0) {
  std::vector<std::optional<ir::Function>> specials;
  for (const Sample& sample : kSamples)
    specials.push_back(try_lowering(special(body, sample, loop_max_iterations)));
  EXPECT_TRUE(std::ranges::any_of(specials, [](const auto& fn) { return fn.has_value(); })) << body;

  for (size_t first = 0; first < kSamples.size(); ++first) {
    const auto fn = try_lowering(general(body, kSamples[first], loop_max_iterations));
    if (!fn) continue;
    EXPECT_TRUE(serves(*fn, kSamples[first])) << body;
    for (size_t later = 0; later < kSamples.size(); ++later) {
      if (!serves(*fn, kSamples[later])) continue;
      ASSERT_EQ(outcome(*fn, kSamples[later]),
                specials[later] ? outcome(*specials[later], kSamples[later]) : "an error")
          << body << "\nlowered for sample " << first << ", run on sample " << later;
    }
  }
}

TEST(Sizes, ARowOrANumberIsTheSameBothWays) {
  for (const char* body : {
           "return m[x];",
           "return m[1 - x];",
           "return m[q[x] - 1];",
           "return m[m.length - 1];",
           "return m[this.thread.y * this.output.x + x];",
           "return m[x * (q.length - 2)];",
           "return m[q.length > 2 ? x : 0];",
           "return q;",
           "return x ? q : m[0];",
       }) {
    expect_agreement(body);
  }
}

TEST(Sizes, UnpackingIsTheSameBothWays) {
  for (const char* body : {
           "const [a, b = 7, c] = q; return [a, b, c];",
           "const [a, b, c = 7] = x ? q : m[0]; return c;",
           "const [a, ...rest] = m[x]; return rest.length;",
           "return Math.max(...m[x]);",
           "return [...m[x]];",
           "return m[x].map((v) => v * 2);",
           "return q.slice(1);",
           "return q.reduce((s, v) => s + v);",
           ("const b = q.slice(); b[0] += 300; return [b[0], Array.isArray(q), Array.isArray(m), "
            "Array.isArray(m[x])];"),
       }) {
    expect_agreement(body);
  }
}

TEST(Sizes, LocalArraysAreTheSameBothWays) {
  for (const char* body : {
           "const h = new Int32Array(q.length); h[q[0]] = 5; return h[q[x]] + h.length;",
           "const h = new Array(q.length).fill(1); h[x + 1] = 5; return h[1] + h.length;",
           "const h = new Array(q.length).fill(1); h[x] = 5; return h[0] + h.length;",
           "const h = new Array(q.length).fill(1); h.push(2); return h[q.length] + h.length;",
           "const h = new Array(q.length).fill(1); h.pop(); return h.length;",
           "const h = new Array(q.length); h[0] = 1; let c = 0; h.forEach(() => c++); return c;",
           "return new Array(q.length - 2).length;",
           "return new Array(q.length / 2).length + new Uint8Array(q.length / 4).length;",
           "return Array.from({ length: m.length }, (_, i) => [i, 1])[x][0];",
           "const v = []; for (let i = 0; i < q.length; i++) v.push(q[i]); return v.length + v[x];",
           "const v = [1, 2]; v[q.length] = 3; return v.length;",
           "const v = [1, 2]; let at = 0; if (q.length > 2) at = 2; v[at] = 3; return v.length;",
           "const v = [1]; if (q.length > 2) v.push(2); return v.length;",
           "return [true, false][q.length] === 0;",
           "return [[1, 2], [3, 4]][q.length];",
           ("let a = new Float32Array(q.length).fill(1), b = new Float32Array(q.length);"
            "for (let t = 0; t < x; t++) { for (let i = 1; i < a.length; i++) b[i] = a[i] + a[i - 1];"
            "[a, b] = [b, a]; } return a[a.length - 1] + b.length;"),
       }) {
    expect_agreement(body);
  }
}

TEST(Sizes, CappedLoopsAreTheSameBothWays) {
  for (const std::string head : {
           "for (let i = 0; i < q.length; i++)",
           "for (let i = 0; i < q.length * 2 - this.output.x; i++)",
           "for (let i = 0; i < q.length + n; i++)",
           "for (let i = 0; i < (q.length > 2 ? 8 : 5); i++)",
           "for (let i = 0; i < (x ? q : m).length; i++)",
           "for (let i = 0; q.length > 2 && i < 9; i++)",
           "for (; q.length > 2; )",
           "while (c < q.length)",
           "for (let i = 0; i < [7, 8, 9][q.length]; i++)",
           "let k = 9; for (const v of q) k++; for (let i = 0; i < k; i++)",
           ("let h = new Int8Array(q.length); if (x) h = new Int8Array(q.length); for (let i = 0; i < "
            "h.length; i++)"),
           "const h = new Array(q.length).fill(9); for (let i = 0; i < h[0]; i++)",
       }) {
    expect_agreement("let c = 0; " + head + " c++; return c;", 2);
  }
}

TEST(Sizes, OrdinaryKernelsRequireNothing) {
  for (const char* body : {
           "let s = 0; for (let i = 0; i < q.length; i++) s += q[i] * m[x][i]; return s / this.output.x;",
           "return q.length > 2 ? q[x] : 0;",
           "const h = new Int32Array(8); for (const v of q) h[v & 7]++; return h[x];",
       }) {
    EXPECT_EQ(general(body, {}, 2).lowered().requirements.size(), 0U) << body;
  }
  EXPECT_EQ(special("const [a, b] = q; return m[x];", {}).lowered().requirements.size(), 0U);
}

TEST(Sizes, AMatrixMayGainRows) {
  const ir::Function fn = general("return m[x];", {}).lowered();
  EXPECT_EQ(fn.requirements.size(), 2U);
  EXPECT_TRUE(fn.faults.empty());
  EXPECT_TRUE(serves(fn, {.rows = 90, .cells = 90}));
  EXPECT_FALSE(serves(fn, {.width = 2}));
  EXPECT_FALSE(serves(fn, {.cells = 6}));
}

TEST(Sizes, AnArrayAsLongAsAnArgumentHasRoomToSpare) {
  const std::string body = "const h = new Int32Array(q.length); h[q[0]] = 5; return h[x];";
  const ir::Function fn = general(body, {.length = 280}).lowered();
  EXPECT_TRUE(fn.faults.empty());
  EXPECT_TRUE(serves(fn, {.length = 512}));
  EXPECT_FALSE(serves(fn, {.length = 513}));
  EXPECT_TRUE(serves(general(body, {.length = 1}).lowered(), {.length = 256}));
  EXPECT_THAT(general(body, {.length = 32769}).error(), HasSubstr("the limit is 32768"));
}

TEST(Sizes, OnlyKernelsThatCareDependOnTheTypeOfAnArray) {
  const Sample bytes{.element = ir::Element::Uint8};
  EXPECT_TRUE(serves(special("return q[x] + Array.from(q)[0] + m.slice()[0][0];", {}).lowered(), bytes));
  const ir::Function fn = special("return q.slice()[0] + q.map((v) => v)[0];", {}).lowered();
  EXPECT_EQ(fn.requirements.size(), 1U);
  EXPECT_FALSE(serves(fn, bytes));
}

TEST(Sizes, ReducingAnArgumentNeedsNoFaultSite) {
  for (const char* body :
       {"return q.reduce((s, v) => s + v);", "return (x ? q : m[x]).reduce((s, v) => s + v);",
        "return [[1], [2, 3], [4]][x].reduce((s, v) => s + v);"}) {
    EXPECT_TRUE(special(body, {}).lowered().faults.empty()) << body;
    EXPECT_TRUE(general(body, {}).lowered().faults.empty()) << body;
  }
}

TEST(Sizes, ARoundedFractionOfSizesIsSettledWhereItIsMadeWhole) {
  for (const char* body : {
           "return Math.floor(Math.log(q.length) / Math.log(2));",
           "return (q.length * 0.7) | 0;",
           "return q[q.length * 0.1];",
           "if (q.length * 0.1 > 2) return 1; return n;",
           "return Math.ceil((q.length / 7) * 3);",
       }) {
    expect_agreement(body);
    const ir::Function fn = general(body, {.length = 20}).lowered();
    EXPECT_TRUE(serves(fn, {.length = 20})) << body;
    EXPECT_FALSE(serves(fn, {.length = 280})) << body;
  }
}

TEST(Sizes, AFractionOfSizesThatFloat32CannotSpoilServesEverySize) {
  for (const char* body :
       {"return Math.ceil(q.length / 3);", "return q[q.length / 2 - 1];",
        "return Math.floor(q.length * 0.75);", "return x * 0.1 < q.length ? 1 / q.length : 0;"}) {
    EXPECT_TRUE(general(body, {}).lowered().requirements.empty()) << body;
  }
}

TEST(Sizes, AnInputIsTouchedEvenIfThatFoldsAway) {
  const auto touched = [](const std::string& body) {
    return special(body, {.width = 0}).lowered().touches_input;
  };
  EXPECT_THAT(touched("return q.length;"), ElementsAre(true, false, false));
  EXPECT_THAT(touched("for (const v of m[x]) return v;"), ElementsAre(false, true, false));
  EXPECT_THAT(touched("for (const row of m); const unused = q; return n;"), ElementsAre(false, true, false));
}

}  // namespace
}  // namespace lockstep::lower
