#pragma once

#include <string>

#include "ir/function.h"

namespace lockstep::wgsl {

/// Spells the values of one function.
class Expressions {
 public:
  Expressions(const ir::Function& fn, int float_params)
      : fn_(fn), float_params_(float_params), names_(fn.size()) {}

  /// How to refer to `id`: a literal, a parameter, or its name.
  [[nodiscard]] std::string use(ir::Id id) const;

  /// The same for an Int whose bits are wanted as unsigned. WGSL refuses an index that is a negative literal.
  [[nodiscard]] std::string as_unsigned(ir::Id id) const;

  /// Gives `id` a name, and returns that.
  std::string name(ir::Id id);

  /// What computes an instruction that is elementwise, or across lanes.
  [[nodiscard]] std::string compute(const ir::Inst& inst) const;

 private:
  [[nodiscard]] std::string call(const std::string& function, const ir::Ids& args) const;
  [[nodiscard]] std::string shift_count(ir::Id id) const;

  const ir::Function& fn_;
  int float_params_;
  std::vector<int> names_;
  int named_ = 0;
};

std::string type_name(ir::Type type);

}  // namespace lockstep::wgsl
