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

/// Whether the If or Loop `control` defines `value`: at any depth, or as a carried value.
bool is_defined_within(const Function& fn, Id control, Id value);

}  // namespace lockstep::ir
