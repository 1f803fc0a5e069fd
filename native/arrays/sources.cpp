#include "arrays/sources.h"

#include <initializer_list>

namespace lockstep::arrays {
namespace {

std::string length_of(int axis) {
  std::string row = "values";
  for (int i = 0; i < axis; ++i) row += "[0]";
  return row + ".length";
}

}  // namespace

std::string fill(std::string_view text, std::initializer_list<std::string_view> pieces) {
  std::string filled;
  for (size_t i = 0; i < text.size(); ++i) {
    filled += text[i] == '$' ? pieces.begin()[text[++i] - '0'] : text.substr(i, 1);
  }
  return filled;
}

// In these two a distance is capped at the list's length, so that ranges keep every index an int32.

std::string fold_source(std::string_view join, std::string_view part) {
  return fill(R"(function fold(list, step) {
  const join = (a, b) => $1, part = (v) => $2;
  let total = part(list[this.thread.x]);
  for (let k = 1; k < $0; k++) {
    const i = this.thread.x + Math.min(k * step, list.length);
    const joined = join(total, part(list[i]));
    if (i < list.length) total = joined;
  }
  return total;
})",
              {std::to_string(kRadix), join, part});
}

std::string locate_source() {
  return fill(R"(function locate(list, extremes, rows, rowStep) {
  const columns = Math.max(extremes.length, 1);
  const top = Math.floor(this.thread.x / columns);
  const extreme = extremes[this.thread.x % columns];
  let first = rows - 1;
  for (let k = 0; k < $0; k++) {
    const value = list[this.thread.x + Math.min(k * rowStep * columns, list.length)];
    if (value === extreme || isNaN(value)) first = Math.min(first, top + Math.min(k * rowStep, rows));
  }
  return first;
})",
              {std::to_string(kRadix)});
}

std::string flatten_source(int rank) {
  std::string sizes;
  std::string steps;
  std::string indices;
  for (int axis = 1; axis < rank; ++axis) {
    const std::string name = std::to_string(axis);
    sizes += ", n" + name;
    steps.insert(0, fill("  const i$0 = rest % n$0;\n  rest = Math.floor(rest / n$0);\n", {name}));
    indices += "[i" + name + "]";
  }
  return fill("function flatten(array$0) {\n  let rest = this.thread.x;\n$1  return array[rest]$2;\n}",
              {sizes, steps, indices});
}

std::string merge_source(int rank, std::span<const MergeAxis> axes) {
  std::string strides;
  std::string steps;
  for (const auto& [axis, is_reversed] : axes) {
    const std::string name = std::to_string(axis);
    strides += ", stride" + name;
    steps += fill(R"(  i$0 = Math.floor(rest / stride$0);
  rest %= stride$0;
  isSeen = isSeen && i$0 < $1;
)",
                  {name, length_of(axis)});
    if (is_reversed) steps += fill("  i$0 = $1 - 1 - i$0;\n", {name, length_of(axis)});
  }
  constexpr std::string_view kIndices = "[i0][i1][i2]";
  return fill(R"(function merge(values, old, lead$0) {
  let rest = Math.max(this.thread.x - lead, 0), isSeen = this.thread.x >= lead, i0 = 0, i1 = 0, i2 = 0;
$1  const value = values$2, kept = old[this.thread.x];
  return isSeen && rest === 0 ? value : kept;
})",
              {strides, steps, kIndices.substr(0, rank * kIndices.size() / 3)});
}

}  // namespace lockstep::arrays
