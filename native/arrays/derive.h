#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "arrays/reduce.h"

// The methods of a device array that make new ones.
namespace lockstep::arrays {

/// It starts as `Reduction` does.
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

/// A call of one. Its *operands* are the array, and then any weights or mask.
struct Derivation {
  Method method;
  int number;  ///< the axis, or how many cells or bins
  bool checks_precision;
  std::vector<Outline> results;
};

/// Checks such a call, and throws a CallError that names what is wrong with it.
Derivation plan_derivation(Method method, std::optional<double> number, bool checks_precision,
                           std::span<const Array> operands);

/// `Filter` is as `filter` in filter.h.
std::vector<Array> derive(Builtins& builtins, const Derivation& derivation, std::span<const Array> operands);

}  // namespace lockstep::arrays
