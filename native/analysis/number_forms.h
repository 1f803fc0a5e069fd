#pragma once

#include "analysis/ranges.h"
#include "ir/target.h"

namespace lockstep::analysis {

/// How a Number is held.
enum class Form : uint8_t {
  Float,
  Int,
  Pair,  ///< both its ToInt32 and its float32: exact for whole numbers that ranges cannot keep in int32
};

/// Whether `target` can hold all of `range` as an Int.
bool fits_int(const Range& range, const ir::Target& target);

/// The form of each Number in `fn`. Whatever fits is an Int. A Pair is what came from whole numbers
/// alone, or may hold a large one on its way to a bit operator or a remainder. The rest are Floats.
std::vector<Form> find_number_forms(const ir::Function& fn, const Ranges& ranges, const ir::Target& target);

}  // namespace lockstep::analysis
