#include "compile/golden_file.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace lockstep::compile {

using nlohmann::json;

GoldenFile::GoldenFile(std::filesystem::path path) : path_(std::move(path)) {
  std::ifstream file(path_);
  std::getline(file, claim_);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("--- ")) {
      sections_.push_back({line.substr(4)});
    } else {
      sections_.back().text += line + "\n";
    }
  }
}

bool GoldenFile::has(const std::string& title) const {
  return std::ranges::count(sections_, title, &Section::title) > 0;
}

const std::string& GoldenFile::operator[](const std::string& title) const {
  if (!has(title)) throw std::runtime_error(path_.string() + " has no section '" + title + "'");
  return std::ranges::find(sections_, title, &Section::title)->text;
}

Job GoldenFile::job(const ir::Target& target, const std::string& kernel) const {
  const json given = settings();
  Job job(target, (*this)[kernel], given["output"]);
  if (given.value("precision", "") == "unsigned") job.options.precision = ir::Precision::Unsigned;
  for (const json& argument : json::parse((*this)["arguments"])) {
    std::vector<int> shape;
    for (const json* level = &argument; level->is_array(); level = &level->front())
      shape.push_back(static_cast<int>(level->size()));
    if (!shape.empty()) {
      job.array(shape, flattened(argument));
    } else if (argument.is_number_integer()) {
      job.whole(argument, 0, 32767);
    } else {
      job.scalar(argument);
    }
  }
  return job;
}

void GoldenFile::expect(const std::map<std::string, std::string>& generated) const {
  const bool is_updating = std::getenv("LOCKSTEP_UPDATE_GOLDENS") != nullptr;
  for (const auto& [title, text] : generated) {
    const std::string& held = (*this)[title];
    EXPECT_TRUE(is_updating || text == held) << title << " is now:\n" << text;
  }
  if (!is_updating) return;
  std::ofstream file(path_);
  file << claim_ << "\n";
  for (const auto& [title, text] : sections_)
    file << "--- " << title << "\n" << (generated.contains(title) ? generated.at(title) : text);
}

std::vector<std::string> golden_names(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

const ir::Target& target_named(const std::string& name) {
  if (name.ends_with("webgpu")) return kWebGpu;
  return name.ends_with("webgl2") ? kWebGl2 : name.ends_with("webgl") ? kWebGl1 : kCpu;
}

std::vector<double> flattened(const json& value) {
  if (!value.is_array()) return {value.get<double>()};
  std::vector<double> elements;
  for (const json& item : value) std::ranges::copy(flattened(item), std::back_inserter(elements));
  return elements;
}

}  // namespace lockstep::compile
