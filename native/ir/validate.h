#pragma once

#include <string>

#include "ir/function.h"

namespace lockstep::ir {

/// Checks the rules of op.h and function.h that hold at every stage: visibility, operand counts, kinds
/// and lanes, yields, and where BreakIf and Exit stand. Gives the first problem, or "" if there is none.
std::string validate(const Function& fn);

}  // namespace lockstep::ir
