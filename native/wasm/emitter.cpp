#include "wasm/emitter.h"

#include <bit>
#include <stdexcept>

#include "ir/evaluate.h"

namespace lockstep::wasm {

using ir::Kind;
using ir::Op;

void refuse(Op op) { throw std::logic_error("no WebAssembly for " + std::string(name_of(op))); }

int32_t lane_bits(const ir::Inst& constant) {
  if (constant.type.kind == Kind::Float) return std::bit_cast<int32_t>(static_cast<float>(constant.value));
  return ir::to_int32(constant.type.kind == Kind::Bool ? -constant.value : constant.value);
}

Opcode load_opcode(ir::Type type) {
  if (type.lanes > 1) return Opcode::V128Load;
  return type == ir::kFloat ? Opcode::F32Load : Opcode::I32Load;
}

Opcode store_opcode(ir::Type type) {
  if (type.lanes > 1) return Opcode::V128Store;
  return type == ir::kFloat ? Opcode::F32Store : Opcode::I32Store;
}

Emitter::Emitter(const ir::Function& fn, const Addresses& addresses)
    : fn_(fn), addresses_(addresses), variables_(kArguments, ValueType::I32), variable_of_(fn.size(), -1) {}

void Emitter::push(ir::Id id) {
  const ir::Inst& inst = fn_[id];
  if (inst.op == Op::Invocation) return get(inst.imm);
  if (inst.op == Op::Param && !is_mentioned(id)) load_param(id);
  if (inst.op != Op::Const) return get(variable_of(id));
  if (inst.type.lanes > 1) return push_splat(lane_bits(inst));
  if (inst.type == ir::kFloat) return f32(static_cast<float>(inst.value));
  i32(ir::to_int32(inst.value));
}

// V8 builds a vector constant with four instructions, where it stands: so it stands outside every loop.
void Emitter::push_vector(const Words& words) {
  const auto [known, is_new] = vectors_.try_emplace(words);
  Variable& variable = known->second;
  if (is_new) {
    variable = add_variable(ValueType::V128);
    prologue_.v128(words);
    prologue_.set(variable);
  }
  get(variable);
}

Variable Emitter::pop_temporary(ValueType type) {
  const Variable variable = add_variable(type);
  set(variable);
  return variable;
}

std::string Emitter::finish() {
  prologue_.append(take());
  return prologue_.assemble(variables_);
}

Variable Emitter::add_variable(ValueType type) {
  variables_.push_back(type);
  return static_cast<Variable>(variables_.size() - 1);
}

Variable Emitter::variable_of(ir::Id id) {
  if (!is_mentioned(id)) {
    const ir::Type type = fn_[id].type;
    const ValueType scalar = type.kind == Kind::Float ? ValueType::F32 : ValueType::I32;
    variable_of_[id] = add_variable(type.lanes > 1 ? ValueType::V128 : scalar);
  }
  return variable_of_[id];
}

void Emitter::load_param(ir::Id id) {
  const ir::Inst& param = fn_[id];
  prologue_.get(kFrame);
  prologue_.access(load_opcode(param.type), addresses_.params[param.imm]);
  if (param.type == ir::kBool) {
    prologue_.i32(0);
    prologue_.op(Opcode::I32Ne);
  }
  prologue_.set(variable_of(id));
}

}  // namespace lockstep::wasm
