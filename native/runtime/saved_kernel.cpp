#include "runtime/saved_kernel.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/errors.h"
#include "runtime/text.h"

namespace lockstep::runtime {
namespace {

using nlohmann::json;

constexpr const char* kFormat = "lockstep-kernel";

/// Whoever reads the settings may recurse, so their depth is bounded.
constexpr int kMaxDepth = 32;

// Each in the order of its enum.
constexpr std::array<std::string_view, 3> kPrecisionNames = {"single", "unsigned", "double"};
constexpr std::array<std::string_view, 7> kFoldNames = {"none",   "sum",    "min", "max",
                                                        "argmin", "argmax", "last"};

[[noreturn]] void refuse(const char* key, const std::string& wanted) {
  throw SourceError{std::string("A kernel's '") + key + "' must be " + wanted};
}

void check_depth(const json& value, int depth) {
  if (!value.is_structured()) return;
  if (depth > kMaxDepth) refuse("settings", "nested at most " + number_text(kMaxDepth) + " deep");
  for (const json& item : value) check_depth(item, depth + 1);
}

json parse(std::string_view text) {
  json document = json::parse(text.begin(), text.end(), nullptr, /*allow_exceptions=*/false);
  if (!document.is_object()) throw SourceError{"A kernel must be a JSON object, in well-formed Unicode"};
  check_depth(document, 0);
  return document;
}

/// Null if `object` has no such member, or is no object.
const json& member(const json& object, const char* key) {
  static const json kAbsent;
  const auto found = object.find(key);
  return found == object.end() ? kAbsent : *found;
}

std::string text(const json& object, const char* key, bool required) {
  const json& value = member(object, key);
  if (value.is_null() && !required) return {};
  if (!value.is_string()) refuse(key, "a string");
  return *value.get_ptr<const std::string*>();
}

const json& list(const json& object, const char* key) {
  const json& value = member(object, key);
  if (!value.is_null() && !value.is_array()) refuse(key, "an array");
  return value;
}

bool flag(const json& object, const char* key, bool otherwise = false) {
  const json& value = member(object, key);
  if (value.is_null()) return otherwise;
  if (!value.is_boolean()) refuse(key, "true or false");
  return value.get<bool>();
}

/// 0 if absent.
int count(const json& object, const char* key) {
  const json& value = member(object, key);
  if (value.is_null()) return 0;
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number != std::floor(number)) refuse(key, "a whole number, and not negative");
  return static_cast<int>(std::min<double>(number, std::numeric_limits<int>::max()));
}

/// The position of the value in `names`, or 0 if absent.
int choice(const json& object, const char* key, std::span<const std::string_view> names) {
  const json& value = member(object, key);
  std::string all;
  int position = 0;
  for (const std::string_view name : names) {
    if (value.is_null() || (value.is_string() && *value.get_ptr<const std::string*>() == name))
      return position;
    all += std::string(position++ == 0 ? "'" : " or '").append(name) + "'";
  }
  refuse(key, all);
}

lower::Helper read_helper(const json& helper) {
  return {text(helper, "name", false), text(helper, "source", true)};
}

lower::Program read_program(const json& source) {
  if (!source.is_object()) refuse("program", "an object");
  lower::Program program;
  program.source = text(source, "source", true);
  program.injected = text(source, "injected", false);
  for (const json& helper : list(source, "helpers")) program.helpers.push_back(read_helper(helper));
  for (const json& native : list(source, "natives")) program.natives.push_back(read_helper(native));
  for (const json& mapped : list(source, "mapped")) {
    program.mapped.push_back({text(mapped, "key", true), read_helper(mapped)});
  }
  return program;
}

Settings read_settings(const json& settings) {
  if (!settings.is_object()) refuse("settings", "an object");
  const auto precision = static_cast<ir::Precision>(choice(settings, "precision", kPrecisionNames));
  return {.precision = precision,
          .graphical = flag(settings, "graphical"),
          .dynamic_arguments = flag(settings, "dynamicArguments"),
          .dynamic_output = flag(settings, "dynamicOutput"),
          .check_bounds = flag(settings, "checkBounds"),
          .check_precision = flag(settings, "checkPrecision"),
          .verify = flag(settings, "verify"),
          .widen = flag(settings, "widen", true),
          .loop_max_iterations = count(settings, "loopMaxIterations"),
          .cell_type = static_cast<compile::CellType>(choice(settings, "cellType", compile::kCellTypeNames)),
          .prefers_dense = flag(settings, "prefersDense"),
          .fold = static_cast<ir::Fold>(choice(settings, "fold", kFoldNames))};
}

KernelDefinition definition_in(const json& document) {
  return {read_program(member(document, "program")), read_settings(member(document, "settings"))};
}

}  // namespace

KernelDefinition read_definition(std::string_view json) { return definition_in(parse(json)); }

std::string save_kernel(std::string_view json) {
  const auto document = parse(json);
  const Settings settings = definition_in(document).settings;
  const bool is_new = settings.is_double() || settings.check_precision ||
                      settings.cell_type != compile::CellType::Float ||
                      flag(member(document, "settings"), "flat");
  // Of two members with one name the later counts, so these end the object.
  return std::string(json.substr(0, json.rfind('}'))) + R"(,"format":")" + kFormat + R"(","version":)" +
         number_text(is_new ? kSavedKernelVersion : 1) + "}";
}

std::string open_kernel(std::string_view json) {
  const auto document = parse(json);
  if (text(document, "format", false) != kFormat) {
    throw SourceError{
        {.message = std::string("This is not a saved kernel: its 'format' is not '") + kFormat + "'",
         .hint = "pass a function, its source, or what kernel.toJSON() returned"}};
  }
  const int version = count(document, "version");
  if (version < 1 || version > kSavedKernelVersion) {
    throw SourceError{{.message = "This kernel was saved in version " + number_text(version) +
                                  " of the format, and the latest known is " +
                                  number_text(kSavedKernelVersion),
                       .hint = "open it with a newer Lockstep"}};
  }
  definition_in(document);
  return std::string(json);
}

}  // namespace lockstep::runtime
