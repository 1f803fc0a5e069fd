#pragma once

#include "arrays/builtins.h"

namespace lockstep::arrays {

/// A fault if float32 would lose digits of a whole number in `array`, which is on the backend of `builtins`.
void require_digits_kept(Builtins& builtins, const runtime::Argument& array);

}  // namespace lockstep::arrays
