// Each file in golden/ makes one claim about generated code. LOCKSTEP_UPDATE_GOLDENS=1 rewrites its
// ir, glsl and wgsl sections, never its result, which tests/browser/golden.spec.js also checks on every
// backend.
#include <gtest/gtest.h>

#include "compile/golden_file.h"

namespace lockstep::compile {
namespace {

const std::filesystem::path kFolder = "tests/native/compile/golden";

// A generated section is titled with what it holds and for which backend, as "glsl webgl2".
std::map<std::string, std::string> generate(const GoldenFile& golden) {
  std::map<std::string, std::string> generated;
  for (const auto& [title, text] : golden.sections()) {
    if (!title.starts_with("ir ") && !title.starts_with("glsl ") && !title.starts_with("wgsl ")) continue;
    const Routine routine = golden.job(target_named(title)).compiled().routines[0];
    generated[title] = title.starts_with("ir ") ? routine.ir : routine.code;
  }
  return generated;
}

class Goldens : public testing::TestWithParam<std::string> {};

TEST_P(Goldens, HoldTheGeneratedCodeAndTheRightResult) {
  const GoldenFile golden(kFolder / (GetParam() + ".txt"));
  golden.expect(generate(golden));

  const std::vector<double> want = flattened(nlohmann::json::parse(golden["result"]));
  EXPECT_EQ(golden.job(kCpu).meant(), want);
  for (const ir::Target& target : {kCpu, kWebGl2, kWebGl1, kWebGpu}) {
    if (!target.has_integers() && golden.settings().contains("needsInt32")) continue;
    EXPECT_EQ(golden.job(target).computed(), want);
  }
}

INSTANTIATE_TEST_SUITE_P(Compile, Goldens, testing::ValuesIn(golden_names(kFolder)),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace lockstep::compile
