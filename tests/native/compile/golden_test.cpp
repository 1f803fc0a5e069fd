// Each file in golden/ makes one claim about generated code. LOCKSTEP_UPDATE_GOLDENS=1 rewrites its
// ir and glsl sections, never its result, which tests/browser/golden.spec.js also checks on every backend.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "compile/job.h"

namespace lockstep::compile {
namespace {

using nlohmann::json;

const std::filesystem::path kFolder = "tests/native/compile/golden";

struct Section {
  std::string title;
  std::string text;
};

struct Golden {
  explicit Golden(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::getline(file, claim);
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with("--- ")) {
        sections.push_back({line.substr(4)});
      } else {
        sections.back().text += line + "\n";
      }
    }
  }

  [[nodiscard]] const std::string& operator[](const std::string& title) const {
    return std::ranges::find(sections, title, &Section::title)->text;
  }

  std::string claim;
  std::vector<Section> sections;
};

void flatten(const json& value, std::vector<double>& elements) {
  if (value.is_number()) elements.push_back(value);
  for (size_t i = 0; value.is_array() && i < value.size(); ++i) flatten(value[i], elements);
}

Job job_of(const Golden& golden, const ir::Target& target) {
  const json settings = json::parse(golden["settings"]);
  Job job(target, golden["kernel"], settings["output"]);
  job.options.float_bytes = settings.value("precision", "") == "unsigned";
  for (const json& argument : json::parse(golden["arguments"])) {
    std::vector<int> shape;
    for (const json* level = &argument; level->is_array(); level = &level->front())
      shape.push_back(static_cast<int>(level->size()));
    std::vector<double> elements;
    flatten(argument, elements);
    if (!shape.empty()) {
      job.array(shape, elements);
    } else if (argument.is_number_integer()) {
      job.whole(argument, 0, 32767);
    } else {
      job.scalar(argument);
    }
  }
  return job;
}

// A generated section is titled with what it holds and for which backend, as "glsl webgl2".
std::optional<std::string> generate(const Golden& golden, const std::string& title) {
  if (!title.starts_with("ir ") && !title.starts_with("glsl ")) return {};
  const ir::Target& target = title.ends_with("webgl2") ? kWebGl2 : title.ends_with("webgl") ? kWebGl1 : kCpu;
  const Pass pass = job_of(golden, target).compiled().passes[0];
  return title.starts_with("ir ") ? pass.ir : pass.code;
}

std::vector<std::string> golden_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kFolder)) names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

class Goldens : public testing::TestWithParam<std::string> {};

TEST_P(Goldens, HoldTheGeneratedCodeAndTheRightResult) {
  const std::filesystem::path path = kFolder / (GetParam() + ".txt");
  const Golden golden(path);
  const bool is_updating = std::getenv("LOCKSTEP_UPDATE_GOLDENS") != nullptr;
  std::string updated = golden.claim + "\n";
  for (const Section& section : golden.sections) {
    const std::string text = generate(golden, section.title).value_or(section.text);
    EXPECT_TRUE(is_updating || text == section.text) << section.title << " is now:\n" << text;
    updated += "--- " + section.title + "\n" + text;
  }
  if (is_updating) std::ofstream(path) << updated;

  std::vector<double> want;
  flatten(json::parse(golden["result"]), want);
  EXPECT_EQ(job_of(golden, kCpu).meant(), want);
  for (const ir::Target& target : {kCpu, kWebGl2, kWebGl1}) {
    if (!target.has_integers() && json::parse(golden["settings"]).contains("needsInt32")) continue;
    EXPECT_EQ(job_of(golden, target).computed(), want);
  }
}

INSTANTIATE_TEST_SUITE_P(Compile, Goldens, testing::ValuesIn(golden_names()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace lockstep::compile
