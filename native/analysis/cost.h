#pragma once

#include "analysis/ranges.h"

namespace lockstep::analysis {

/// Roughly how many machine operations `block` holds, each loop's body counted once.
double code_size(const ir::Function& fn, const ir::Block& block);

/// What a processor makes of vectors.
struct Machine {
  double vector_cost = 1;    ///< of one elementwise operation
  int vector_registers = 0;  ///< 0 if they never run out
};

/// Roughly how many operations one run of `fn` makes.
double running_cost(const ir::Function& fn, const Ranges& ranges, const Machine& machine = {});

/// The most turns that all the loops of one run can make together; kUnbounded or more if unknown.
double total_turns(const ir::Function& fn, const Ranges& ranges);

}  // namespace lockstep::analysis
