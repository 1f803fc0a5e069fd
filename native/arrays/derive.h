#pragma once

#include <optional>
#include <vector>

#include "arrays/reduce.h"

// The methods of a device array that make new ones.
namespace lockstep::arrays {

/// A call of a method. Its *operands* are the array, and then any weights or mask.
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
