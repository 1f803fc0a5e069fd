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

Opcode Emitter::load_opcode(ir::Type type) const {
  if (type.lanes > 1) return Opcode::V128Load;
  if (type != ir::kFloat) return Opcode::I32Load;
  return fn_.signature.is_double ? Opcode::F64Load : Opcode::F32Load;
}

Opcode Emitter::store_opcode(ir::Type type) const {
  if (type.lanes > 1) return Opcode::V128Store;
  if (type != ir::kFloat) return Opcode::I32Store;
  return fn_.signature.is_double ? Opcode::F64Store : Opcode::F32Store;
}

int Emitter::halves_of(ir::Id id) const {
  return is_double(id) && fn_[id].type.lanes > 1 && fn_[id].op != Op::Splat ? 2 : 1;
}

Emitter::Emitter(const ir::Function& fn, const Addresses& addresses)
    : fn_(fn), addresses_(addresses), variables_(kArguments, ValueType::I32), variable_of_(fn.size(), -1) {}

void Emitter::push(ir::Id id) {
  const ir::Inst& inst = fn_[id];
  if (inst.op == Op::Invocation) return get(inst.imm);
  if (inst.op == Op::Param && !is_mentioned(id)) load_param(id);
  if (inst.op != Op::Const) return get(variable_of(id));
  if (is_double(id)) {
    const auto [low, high] = std::bit_cast<std::array<int32_t, 2>>(inst.value);
    return inst.type.lanes > 1 ? push_vector({low, high, low, high}) : f64(inst.value);
  }
  if (inst.type.lanes > 1) return push_splat(lane_bits(inst));
  if (inst.type == ir::kFloat) return f32(static_cast<float>(inst.value));
  i32(ir::to_int32(inst.value));
}

void Emitter::call(Op function) {
  const auto index = std::ranges::find(imports_, name_of(function), &Import::name) - imports_.begin();
  if (index == std::ssize(imports_)) imports_.push_back({name_of(function), row_of(function).operands});
  op(Opcode::Call, static_cast<int>(index));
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
  return prologue_.assemble(variables_, imports_);
}

Variable Emitter::add_variable(ValueType type) {
  variables_.push_back(type);
  return static_cast<Variable>(variables_.size() - 1);
}

Variable Emitter::variable_of(ir::Id id) {
  if (!is_mentioned(id)) {
    const ir::Type type = fn_[id].type;
    const ValueType scalar = type.kind != Kind::Float ? ValueType::I32
                             : is_double(id)          ? ValueType::F64
                                                      : ValueType::F32;
    variable_of_[id] = add_variable(type.lanes > 1 ? ValueType::V128 : scalar);
    if (halves_of(id) > 1) add_variable(ValueType::V128);
  }
  return variable_of_[id] + half % halves_of(id);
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
