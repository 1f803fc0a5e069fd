// That the work of a compile goes with the length of the source, and has a limit. Work is counted as bytes
// allocated, which every copy of the code and every side table adds to.
#include <gmock/gmock.h>

#include <cstdlib>
#include <new>

#include "compile/job.h"
#include "lower/lower.h"
#include "support/refusal.h"

namespace {
size_t allocated = 0;
}  // namespace

void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  allocated += bytes;
  return std::malloc(bytes);
}
void* operator new(size_t bytes) { return operator new(bytes, std::nothrow); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { std::free(memory); }

namespace lockstep::compile {
namespace {

using testing::HasSubstr;

/// A line of source, in which `#` stands for its number.
struct Shape {
  const char* name;
  std::string_view line;
};

constexpr std::array<Shape, 7> kShapes = {{
    {"ExactArithmetic", "s = (s * 16807 + #) % 2147483647;"},
    {"MathCalls", "f = Math.sin(f) * #.5 + Math.exp(f);"},
    {"Branches", "if (f > #.5) f = f * f / 3 + Math.sqrt(f) - a[#]; else f += 1.5;"},
    {"Reads", "f += a[x + #] + a[f];"},
    {"Loops", "for (let k = 0; k < n; k++) f += a[k] * #.5;"},
    {"MaskedLoops", "while (f < #.5) f += a[x];"},
    {"BitOperators", "s = ((s ^ (s << 5)) + #) & 255;"},
}};

Job repeated(const Shape& shape, int lines, const ir::Target& target, int cells = 4) {
  std::string source = "function (a, n) { const x = this.thread.x; let s = x + 1, f = a[x];";
  for (int line = 0; line < lines; ++line) {
    for (const char c : shape.line) source += c == '#' ? std::to_string(line) : std::string(1, c);
  }
  Job job(target, source + "return s + f; }", {cells});
  job.options.explain = false;
  return job.array({1024}).whole(7, 0, 1000);
}

double work_of(const Job& job) {
  const ir::Function lowered = lower::lower(job.program, job.signature);
  const size_t before = allocated;
  compile(lowered, job.target, job.options);
  return static_cast<double>(allocated - before);
}

class Growth : public testing::TestWithParam<Shape> {};

TEST_P(Growth, IsNearLinear) {
  for (const ir::Target& target : {kCpu, kWebGl2, kWebGl1, kWebGpu}) {
    const double short_work = work_of(repeated(GetParam(), 20, target));
    EXPECT_LT(work_of(repeated(GetParam(), 160, target)), 8 * 1.2 * short_work);
  }
}

// Whichever pass the limit stops, the kernel is refused, or compiled for one cell at a time.
TEST_P(Growth, EndsAtTheLimit) {
  for (const ir::Target& target : {kCpu, kWebGl2, kWebGl1}) {
    const Job job = repeated(GetParam(), 2, target);
    ir::Function lowered = lower::lower(job.program, job.signature);
    int& limit = lowered.most_instructions;
    for (limit = 10;; limit += limit / 8) {
      const std::string message = refusal<SourceError>([&] { compile(lowered, target, job.options); });
      if (message.empty()) break;
      ASSERT_THAT(message, HasSubstr("the limit is " + std::to_string(limit) + " instructions"));
    }
    EXPECT_GT(limit, 10);
  }
}

INSTANTIATE_TEST_SUITE_P(Compile, Growth, testing::ValuesIn(kShapes),
                         [](const auto& info) { return info.param.name; });

TEST(LongKernels, AreNotCopiedForLargerTilesOnALargeGrid) {
  const Job job = repeated(kShapes[0], 80, kCpu, 1 << 20);
  EXPECT_THAT(job.notes(), HasSubstr("tile 4 x 1: the code is too long"));
  EXPECT_LT(work_of(job), 1.2 * work_of(repeated(kShapes[0], 80, kCpu)));
}

TEST(LongKernels, AreNotWrittenOutPastTheLimit) {
  const Shape products{"", "s = Math.imul(s, s + #);"};
  for (const auto& [shape, target] :
       {std::pair(kShapes[0], kCpu), std::pair(kShapes[1], kCpu), std::pair(products, kWebGl1)}) {
    const Job job = repeated(shape, 200, target);
    ir::Function lowered = lower::lower(job.program, job.signature);
    lowered.most_instructions = lowered.size();
    const double whole_work = work_of(job);
    const size_t before = allocated;
    EXPECT_THROW(compile(lowered, job.target, job.options), SourceError);
    EXPECT_LT(allocated - before, whole_work / 4);
  }
}

}  // namespace
}  // namespace lockstep::compile
