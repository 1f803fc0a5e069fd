#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "compile/job.h"

namespace lockstep::compile {

/// A claim on its first line, and then sections, each of which starts with "--- title".
class GoldenFile {
 public:
  struct Section {
    std::string title;
    std::string text;
  };

  explicit GoldenFile(std::filesystem::path path);

  [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
  [[nodiscard]] bool has(const std::string& title) const;
  [[nodiscard]] const std::string& operator[](const std::string& title) const;
  [[nodiscard]] nlohmann::json settings() const { return nlohmann::json::parse((*this)["settings"]); }

  /// The kernel of the section `kernel`, with the file's settings and arguments.
  [[nodiscard]] Job job(const ir::Target& target, const std::string& kernel = "kernel") const;

  /// Expects each of these sections to hold its text. With LOCKSTEP_UPDATE_GOLDENS set, makes it so.
  void expect(const std::map<std::string, std::string>& generated) const;

 private:
  std::filesystem::path path_;
  std::string claim_;
  std::vector<Section> sections_;
};

/// The files in `folder`, without their extensions, in order.
std::vector<std::string> golden_names(const std::filesystem::path& folder);

/// The target of a name that ends in "cpu", "webgl2" or "webgl".
const ir::Target& target_named(const std::string& name);

/// The numbers of nested arrays, in order.
std::vector<double> flattened(const nlohmann::json& value);

}  // namespace lockstep::compile
