#pragma once

#include "ir/function.h"

namespace lockstep::ir {

inline constexpr int kUnknownResidue = -1;

/// A scalar Int modulo 4, which for an element's position is its channel in a texel, or kUnknownResidue.
/// It reads only the expression, so it also works on a function that is still being built.
int residue(const Function& fn, Id id);

}  // namespace lockstep::ir
