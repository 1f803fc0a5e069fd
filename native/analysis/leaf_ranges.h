#pragma once

#include <functional>

#include "analysis/range.h"
#include "ir/function.h"

namespace lockstep::analysis {

/// What the signature says of a scalar input, or of an array's elements, read as `kind`.
Range range_of_input(const ir::Input& input, ir::Kind kind);

/// Narrows the whole numbers that come with a call: its scalars, its arrays' extents and its grid's sizes.
/// It is for estimates. Code must hold for every call that fits its signature.
using Supposing = std::function<Range(const ir::Param&)>;

Range range_of_leaf(const ir::Function& fn, const ir::Inst& leaf, const Supposing& supposing = {});

}  // namespace lockstep::analysis
