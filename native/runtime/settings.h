#pragma once

#include "compile/compile.h"

namespace lockstep::runtime {

/// What a user chooses for a kernel. `KernelOptions` in web/src/engine/types.ts explains each.
struct Settings {
  bool prefers_bytes = false;
  bool graphical = false;
  bool dynamic_arguments = false;
  bool dynamic_output = false;
  bool check_bounds = false;
  bool verify = false;
  bool widen = true;
  int loop_max_iterations = 0;
  compile::CellType cell_type = compile::CellType::Float;
  bool prefers_dense = false;
  ir::Fold fold = ir::Fold::None;
};

inline compile::Options options_for(const Settings& settings) {
  // `verify` compares cells that lie alike on two backends.
  return {.cell_type = settings.cell_type,
          .prefers_bytes = settings.prefers_bytes,
          .widen = settings.widen,
          .fold = settings.verify ? ir::Fold::None : settings.fold,
          .prefers_dense = settings.prefers_dense && !settings.verify};
}

}  // namespace lockstep::runtime
