#pragma once

#include "ir/function.h"

namespace lockstep::ir {

/// The BreakIfs of a Loop.
Ids breaks_of(const Function& fn, Id loop);

/// The values that a Carried or a Result may take.
Ids sources_of(const Function& fn, Id id);

/// Every value and instruction that the body reaches, leaves first and then in order of execution.
Ids values_in_order(const Function& fn);

/// Whether any instruction within `block`, at any depth, is an `op`.
bool contains(const Function& fn, const Block& block, Op op);

/// For each id, whether the If or Loop `control` defines it: at any depth, or as a carried value.
std::vector<bool> defined_within(const Function& fn, Id control);

}  // namespace lockstep::ir
