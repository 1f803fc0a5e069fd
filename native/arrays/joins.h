#pragma once

#include <string_view>

#include "arrays/builtins.h"

// How two cells become one, and the checks that a sum of whole numbers needs.
namespace lockstep::arrays {

/// Expressions in `a` and `b`, which join two cells of `type`. Sums must go through `check_sums`.
std::string_view addition(const Builtins& builtins, CellType type);
std::string_view choice(CellType type, bool is_least);

/// A fault if WebGL1 has lost a bit of one.
void check_sums(Builtins& builtins, const Array& sums);

bool may_wrap(const Builtins& builtins, CellType type);

/// A fault if one of `sums` has wrapped. `near` are the same sums, taken in floats.
void require_unwrapped(Builtins& builtins, const Array& sums, const Array& near);

}  // namespace lockstep::arrays
