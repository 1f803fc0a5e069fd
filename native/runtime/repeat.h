#pragma once

#include <optional>
#include <vector>

#include "runtime/form.h"

namespace lockstep::runtime {

/// The values of one scalar argument that a form takes, and the parameter words that hold it, or -1.
struct ScalarSlot {
  static constexpr double kFractions = 0;
  static constexpr double kAnyNumber = -1;

  double min = 0;
  double max = 0;
  double step = kAnyNumber;  ///< if positive: the multiples of it from `min` to `max`
  int float_word = -1;
  int int_word = -1;
};

/// A slot for each argument, if a call of `form` can be repeated on other arrays of the same shapes and
/// other scalars that fit by redoing its transfers and runs. It cannot if it may fault or draws random
/// numbers.
std::optional<std::vector<ScalarSlot>> slots_for_repeating(const Form& form);

}  // namespace lockstep::runtime
