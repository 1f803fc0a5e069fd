#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Drops whatever no yield, fault or store depends on: instructions, branches, loops and carried values.
void remove_dead_code(ir::Function& fn);

}  // namespace lockstep::passes
