#include "runtime/saved_kernel.h"

#include <gmock/gmock.h>

#include "support/fakes.h"

namespace lockstep::runtime::testing {
namespace {

using ::testing::HasSubstr;

std::string with_settings(const std::string& settings) {
  return R"({"program": {"source": "() => 1"}, "settings": )" + settings + "}";
}

std::string refusal_of(const std::string& json) {
  return refusal([&] { read_definition(json); });
}

TEST(SavedKernel, KeepsTheProgramAndEverySetting) {
  const std::string opened = open_kernel(save_kernel(R"json({
    "program": {"source": "() => f()", "helpers": [{"source": "function f() {}"}],
                "mapped": [{"key": "k", "name": "g", "source": "() => 2"}], "injected": "// é"},
    "settings": {"precision": "unsigned", "widen": false, "loopMaxIterations": 9, "cellType": "uint",
                 "output": [3, 4]}})json"));
  EXPECT_THAT(opened, HasSubstr(R"("output": [3, 4])"));

  const auto [program, settings] = read_definition(opened);
  EXPECT_EQ(program.helpers.at(0).source, "function f() {}");
  EXPECT_EQ(program.mapped.at(0).key, "k");
  EXPECT_EQ(program.injected, "// é");
  EXPECT_EQ(settings.precision, ir::Precision::Unsigned);
  EXPECT_FALSE(settings.widen);
  EXPECT_EQ(settings.loop_max_iterations, 9);
  EXPECT_EQ(settings.cell_type, compile::CellType::Uint);
}

TEST(SavedKernel, RefusesAnotherFormatOrALaterVersion) {
  EXPECT_THAT(refusal([] { open_kernel(with_settings("{}")); }), HasSubstr("not a saved kernel"));
  EXPECT_THAT(refusal([] { open_kernel(R"({"format": "lockstep-kernel", "version": 3})"); }),
              HasSubstr("version 3"));
}

TEST(SavedKernel, NamesWhatIsMalformed) {
  EXPECT_THAT(refusal_of("[1"), HasSubstr("JSON object"));
  EXPECT_THAT(refusal_of(R"({"program": {"source": 1}})"), HasSubstr("'source' must be a string"));
  EXPECT_THAT(refusal_of(R"({"program": {"source": "", "helpers": 1}})"),
              HasSubstr("'helpers' must be an array"));
  EXPECT_THAT(refusal_of(with_settings(R"({"precision": "half"})")), HasSubstr("'unsigned' or 'double'"));
  EXPECT_THAT(refusal_of(with_settings(R"({"verify": 1})")), HasSubstr("'verify'"));
  EXPECT_THAT(refusal_of(with_settings(R"({"loopMaxIterations": -1})")), HasSubstr("'loopMaxIterations'"));
}

TEST(SavedKernel, RefusesDeepNestingWithoutRecursing) {
  const std::string deep = std::string(50'000, '[') + std::string(50'000, ']');
  EXPECT_THAT(refusal_of(with_settings(R"({"constants": )" + deep + "}")), HasSubstr("nested"));
}

}  // namespace
}  // namespace lockstep::runtime::testing
