// Each pass has a file of its name in golden/, with a claim and these sections:
//   kernel, settings, arguments   a call; the settings name the target
//   before, after                 the IR around the first run of the pass that changes it, in a real compile
//   left alone                    a kernel that the first run of the pass does not change; or
//   changes every kernel          why there is none
// LOCKSTEP_UPDATE_GOLDENS=1 rewrites `before` and `after`.
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>

#include "compile/golden_file.h"
#include "ir/print.h"
#include "ir/validate.h"
#include "passes/cells.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using compile::GoldenFile;
using compile::Job;

const std::filesystem::path kFolder = "tests/native/passes/golden";

Job job_of(const GoldenFile& golden, const std::string& kernel) {
  const nlohmann::json settings = golden.settings();
  Job job = golden.job(compile::target_named(settings["target"]), kernel);
  job.signature.check_bounds = settings.value("checkBounds", false);
  job.signature.check_precision = settings.value("checkPrecision", false);
  job.signature.grid.dynamic = settings.value("dynamicOutput", false);
  job.target.cuts_loops = settings.value("cutsLoops", false);
  for (ir::Input& input : job.signature.inputs) input.may_be_uniforms &= settings.value("uniforms", true);
  for (ir::Input& input : job.signature.inputs) {
    if (!settings.value("intArrays", false)) break;
    input.layout.format = ir::Format::Int32;
    input.numbers = ir::Input::Numbers::Whole;
    input.min = -128;
    input.max = 127;
  }
  if (settings.value("status", false)) job.options.purpose = compile::Purpose::Status;
  if (settings.value("intCells", false)) job.options.cell_type = compile::CellType::Int;
  return job;
}

/// What one pass does while a job compiles.
struct Runs : Observer {
  struct Run {
    ir::Function before;
    ir::Function after;
  };

  Runs(std::string name, const Job& job) : name(std::move(name)) { std::ignore = job.compiled(); }

  void saw(std::string_view pass, const ir::Function& before, const ir::Function& after) override {
    EXPECT_EQ(validate(after), "") << "after " << pass;
    if (pass != name) return;
    all.push_back({before, after});
  }

  std::string name;
  std::vector<Run> all;
};

class Pass : public testing::TestWithParam<std::string> {
 protected:
  const GoldenFile golden_{kFolder / (GetParam() + ".txt")};
};

TEST_P(Pass, ChangesTheCodeButNotTheCells) {
  const Job job = job_of(golden_, "kernel");
  auto changes = Runs(GetParam(), job).all;
  std::erase_if(changes, [](const auto& run) { return print(run.before) == print(run.after); });
  ASSERT_FALSE(changes.empty());
  golden_.expect({{"before", print(changes[0].before)}, {"after", print(changes[0].after)}});

  for (const auto& [before, after] : changes) {
    const auto want = cells_of(before, job.environment);
    const auto got = cells_of(after, job.environment);
    // Only these have to go unchecked here. tests/cases has their values.
    const bool is_sweep = GetParam().starts_with("sweep_") || GetParam().starts_with("draw_");
    ASSERT_EQ(want && got, !is_sweep && GetParam() != "fetch_texels" && GetParam() != "share_loads");
    if (want && got) {
      EXPECT_EQ(*got, *want);
    }
  }
}

TEST_P(Pass, LeavesOtherCodeAlone) {
  if (golden_.has("changes every kernel")) return;
  const Runs runs(GetParam(), job_of(golden_, "left alone"));
  ASSERT_FALSE(runs.all.empty());
  EXPECT_EQ(print(runs.all[0].after), print(runs.all[0].before));
}

INSTANTIATE_TEST_SUITE_P(Each, Pass, testing::ValuesIn(compile::golden_names(kFolder)),
                         [](const auto& info) { return info.param; });

// A pass is a function in passes/ that may change the function which it is given.
TEST(Passes, EachHasItsFile) {
  std::vector<std::string> passes;
  for (const auto& entry : std::filesystem::directory_iterator("native/passes")) {
    if (entry.path().extension() != ".h") continue;
    std::ifstream header(entry.path());
    for (std::string word; header >> word;) {
      if (word.ends_with("(ir::Function&")) passes.push_back(word.substr(0, word.find('(')));
    }
  }
  EXPECT_THAT(compile::golden_names(kFolder), testing::UnorderedElementsAreArray(passes));
}

}  // namespace
}  // namespace lockstep::passes
