#pragma once

#include "arrays/builtins.h"

namespace lockstep::arrays {

/// A list as long as `list`, which starts with those of its cells whose cell of `mask` is truthy. Both are
/// contiguous. `builtins.pending` gains their number as a result.
Array filter(Builtins& builtins, const Array& list, const Array& mask);

}  // namespace lockstep::arrays
