#pragma once

#include "compile/compile.h"

namespace lockstep::runtime {

/// What a user chooses for a kernel. `KernelOptions` in web/src/engine/types.ts explains each.
struct Settings {
  ir::Precision precision = ir::Precision::Single;
  bool graphical = false;
  bool dynamic_arguments = false;
  bool dynamic_output = false;
  bool check_bounds = false;
  bool check_precision = false;
  bool verify = false;
  bool widen = true;
  int loop_max_iterations = 0;
  compile::CellType cell_type = compile::CellType::Float;
  bool prefers_dense = false;
  ir::Fold fold = ir::Fold::None;

  [[nodiscard]] bool is_double() const { return precision == ir::Precision::Double; }
};

inline compile::Options options_for(const Settings& settings) {
  // A fold's running totals are stored as the cells are.
  const bool can_fold =
      settings.cell_type == (settings.is_double() ? compile::CellType::Double : compile::CellType::Float);
  // `verify` compares cells that lie alike on two backends.
  return {.cell_type = settings.cell_type,
          .precision = settings.precision,
          .widen = settings.widen,
          .fold = settings.verify || !can_fold ? ir::Fold::None : settings.fold,
          .prefers_dense = settings.prefers_dense && !settings.verify};
}

}  // namespace lockstep::runtime
