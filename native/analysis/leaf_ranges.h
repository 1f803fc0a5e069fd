#pragma once

#include "analysis/range.h"
#include "ir/function.h"

namespace lockstep::analysis {

/// What the signature says of a scalar input, or of an array's elements, read as `kind`.
Range range_of_input(const ir::Input& input, ir::Kind kind);

Range range_of_leaf(const ir::Function& fn, const ir::Inst& leaf);

}  // namespace lockstep::analysis
