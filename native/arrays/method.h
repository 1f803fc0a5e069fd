#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lockstep::arrays {

/// What can be computed from a device array.
enum class Method : uint8_t {
  Sum,
  Min,
  Max,
  ArgMin,
  ArgMax,
  CumulativeSum,
  Mean,
  Sort,
  ArgSort,
  TopK,
  BinCount,
  Filter
};

/// In the order of the enum, as the shim knows them.
inline constexpr std::array<std::string_view, 12> kMethodNames = {"sum",     "min",    "max",      "argmin",
                                                                  "argmax",  "cumsum", "mean",     "toSorted",
                                                                  "argsort", "topk",   "bincount", "filter"};

/// Whether it works along an axis, and so is for reduce.h.
constexpr bool is_reduction(Method method) {
  using enum Method;
  return method != Sort && method != ArgSort && method != TopK && method != BinCount && method != Filter;
}

}  // namespace lockstep::arrays
