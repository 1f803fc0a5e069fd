#pragma once

#include <string_view>

#include "arrays/builtins.h"

namespace lockstep::arrays {

/// Running sums down the columns of `list`, which is contiguous, in time and memory that follow its length.
/// `join` is a sum of `a` and `b`, as an expression.
Array scan(Builtins& builtins, const Array& list, int columns, std::string_view join = "(a + b) | 0");

}  // namespace lockstep::arrays
