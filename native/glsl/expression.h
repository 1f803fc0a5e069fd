#pragma once

#include <string>

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::glsl {

/// Spells the values of one function in one version of GLSL.
class Expressions {
 public:
  Expressions(const ir::Function& fn, ir::Language language, int float_params);

  /// How to refer to `id`: a literal, a parameter, a swizzle, or its variable.
  [[nodiscard]] std::string use(ir::Id id) const;

  /// Whether `use` spells it out, so that it needs no variable.
  [[nodiscard]] bool is_inline(ir::Id id) const;

  /// Names `id`'s variable, and gives "type name".
  std::string declare(ir::Id id);

  /// What computes a pure instruction or a Native.
  [[nodiscard]] std::string compute(const ir::Inst& inst) const;

 private:
  [[nodiscard]] std::string call(const std::string& function, const ir::Ids& args) const;
  [[nodiscard]] std::string infix(const ir::Inst& inst, const char* symbol) const;
  [[nodiscard]] std::string as_unsigned(const ir::Inst& inst, size_t index) const;
  [[nodiscard]] std::string comparison(const ir::Inst& inst, const char* symbol, const char* function) const;
  [[nodiscard]] std::string lane(ir::Id id, int lane) const;
  [[nodiscard]] std::string by_lanes(const ir::Inst& inst, const char* first, const char* second) const;
  [[nodiscard]] std::string shift_count(ir::Id id) const;
  [[nodiscard]] std::string pack(const ir::Inst& inst) const;
  [[nodiscard]] std::string native_call(const ir::Inst& inst) const;

  const ir::Function& fn_;
  bool is_modern_;
  const char* position_;
  int float_params_;
  std::vector<int> names_;
  int named_ = 0;
};

std::string type_name(ir::Type type);
std::string literal(ir::Type type, double value);

}  // namespace lockstep::glsl
