#pragma once

#include "compile/compile.h"

namespace lockstep::runtime {

/// What a user chooses for a kernel. `KernelOptions` in web/src/engine/types.ts explains each.
struct Settings {
  bool float_bytes = false;
  bool graphical = false;
  bool dynamic_arguments = false;
  bool dynamic_output = false;
  bool check_bounds = false;
  bool verify = false;
  bool widen = true;
  int loop_max_iterations = 0;
  compile::CellType cell_type = compile::CellType::Float;
};

}  // namespace lockstep::runtime
