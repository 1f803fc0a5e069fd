#pragma once

#include "analysis/ranges.h"

namespace lockstep::analysis {

/// Roughly how many machine operations `block` holds, each loop's body counted once.
double code_size(const ir::Function& fn, const ir::Block& block);

/// How hard a shader is to compile: its scalar operations, those in loops counting for more.
/// Direct3D's compiler takes time that grows with about the square of this.
double compile_effort(const ir::Function& fn);

/// What a processor makes of vectors.
struct Machine {
  double vector_cost = 1;    ///< of one elementwise operation
  int vector_registers = 0;  ///< 0 if they never run out
};

/// Roughly how many operations one run of `fn` makes on a typical call. It is for comparing alternatives.
double likely_cost(const ir::Function& fn, const Machine& machine);

/// The same on a bad day, for the call that `supposing` describes: every loop runs to its bound, and both
/// sides of every branch run. A loop whose bound is unknown is taken to be long.
double cautious_cost(const ir::Function& fn, const Supposing& supposing);

/// The most turns that all the loops of one run can make together; kUnbounded or more if unknown.
double total_turns(const ir::Function& fn, const Ranges& ranges);

}  // namespace lockstep::analysis
