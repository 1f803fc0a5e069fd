#pragma once

#include "analysis/ranges.h"

namespace lockstep::analysis {

/// Roughly how many machine operations `block` holds, each loop's body counted once.
double code_size(const ir::Function& fn, const ir::Block& block);

/// Roughly how many operations one run of `fn` makes, a vector operation counted as `vector_cost`.
double running_cost(const ir::Function& fn, const Ranges& ranges, double vector_cost = 1);

/// The most turns that all the loops of one run can make together; kUnbounded or more if unknown.
double total_turns(const ir::Function& fn, const Ranges& ranges);

}  // namespace lockstep::analysis
