#pragma once

#include <map>
#include <utility>
#include <vector>

#include "ir/function.h"
#include "wasm/code.h"
#include "wasm/print.h"

namespace lockstep::wasm {

/// What instruction selection writes to: code, and a variable for each value that the code mentions.
/// A scalar Bool is 0 or 1; a lane of a vector Bool is 0 or -1. Four doubles are two vectors, and so two
/// variables, of which `half` says which is meant.
class Emitter : public Code {
 public:
  Emitter(const ir::Function& fn, const Addresses& addresses);

  const ir::Inst& operator[](ir::Id id) const { return fn_[id]; }

  [[nodiscard]] bool is_double(ir::Id id) const {
    return fn_.signature.is_double && fn_[id].type.kind == ir::Kind::Float;
  }
  /// The variables that a value takes. A vector that is the same in every lane needs only one.
  [[nodiscard]] int halves_of(ir::Id id) const;
  /// The load or the store of one such variable.
  [[nodiscard]] Opcode load_opcode(ir::Type type) const;
  [[nodiscard]] Opcode store_opcode(ir::Type type) const;

  int half = 0;

  void push(ir::Id id);
  /// Of the `Math` function of the same name.
  void call(ir::Op op);
  void push_vector(const Words& words);
  void push_splat(int32_t word) { push_vector({word, word, word, word}); }
  void pop(ir::Id id) { set(variable_of(id)); }
  Variable pop_temporary(ValueType type);

  [[nodiscard]] bool is_mentioned(ir::Id id) const { return variable_of_[id] >= 0; }

  /// Removes the code written so far, and gives it.
  Code take() { return std::exchange<Code>(*this, {}); }

  /// The module that sets up parameters and vector constants, and then runs the code.
  std::string finish();

 private:
  Variable add_variable(ValueType type);
  Variable variable_of(ir::Id id);
  void load_param(ir::Id id);

  const ir::Function& fn_;
  const Addresses& addresses_;
  std::vector<ValueType> variables_;
  std::vector<Variable> variable_of_;
  std::map<Words, Variable> vectors_;
  std::vector<Import> imports_;
  Code prologue_;
};

/// For an operation that an earlier pass should have removed.
[[noreturn]] void refuse(ir::Op op);

/// A constant as one lane of a vector.
int32_t lane_bits(const ir::Inst& constant);

/// Each of these leaves the value of an instruction on the stack.
void emit_elementwise(Emitter& out, const ir::Inst& inst);
void emit_doubles(Emitter& out, const ir::Inst& inst);   ///< any that takes or gives a double
void emit_division(Emitter& out, const ir::Inst& inst);  ///< QuotU and RemU
void emit_lanes(Emitter& out, const ir::Inst& inst);     ///< Splat, Pack, Ramp, Extract and Any

/// Leaves a vector with the scalar `id` in every lane.
void emit_splat(Emitter& out, ir::Id id);

}  // namespace lockstep::wasm
