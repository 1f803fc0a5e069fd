#include <algorithm>
#include <cmath>

#include "wasm/emitter.h"

namespace lockstep::wasm {
namespace {

using enum Opcode;
using ir::Id;
using ir::Inst;
using ir::Kind;
using ir::Op;

/// The instruction for each type of operand. Bools go with Ints.
struct Opcodes {
  Op op;
  Opcode i32, i32x4, f32 = None, f32x4 = None;

  [[nodiscard]] Opcode on(ir::Type type) const {
    if (type.kind == Kind::Float) return type.lanes > 1 ? f32x4 : f32;
    return type.lanes > 1 ? i32x4 : i32;
  }
};

constexpr Opcodes kNotEqual = {Op::Not, I32Ne, I32x4Ne, F32Ne, F32x4Ne};

constexpr auto kDirect = std::to_array<Opcodes>({
    {Op::Add, I32Add, I32x4Add, F32Add, F32x4Add},
    {Op::Sub, I32Sub, I32x4Sub, F32Sub, F32x4Sub},
    {Op::Mul, I32Mul, I32x4Mul, F32Mul, F32x4Mul},
    {Op::Neg, None, I32x4Neg, F32Neg, F32x4Neg},
    {Op::Abs, None, I32x4Abs, F32Abs, F32x4Abs},
    {Op::Min, None, I32x4MinS, F32Min, F32x4Pmin},
    {Op::Max, None, I32x4MaxS, F32Max, F32x4Pmax},
    {Op::MinU, None, I32x4MinU},
    {Op::Div, None, None, F32Div, F32x4Div},
    {Op::Sqrt, None, None, F32Sqrt, F32x4Sqrt},
    {Op::Floor, None, None, F32Floor, F32x4Floor},
    {Op::Ceil, None, None, F32Ceil, F32x4Ceil},
    {Op::Trunc, None, None, F32Trunc, F32x4Trunc},
    {Op::Nearest, None, None, F32Nearest, F32x4Nearest},
    {Op::BitAnd, I32And, V128And},
    {Op::BitOr, I32Or, V128Or},
    {Op::BitXor, I32Xor, V128Xor},
    {Op::Shl, I32Shl, I32x4Shl},
    {Op::Shr, I32ShrS, I32x4ShrS},
    {Op::ShrU, I32ShrU, I32x4ShrU},
    {Op::Less, I32LtS, I32x4LtS, F32Lt, F32x4Lt},
    {Op::LessEqual, I32LeS, I32x4LeS, F32Le, F32x4Le},
    {Op::Equal, I32Eq, I32x4Eq, F32Eq, F32x4Eq},
    {Op::LessU, I32LtU, I32x4LtU},
    {Op::And, I32And, V128And},
    {Op::Or, I32Or, V128Or},
    {Op::Not, I32Eqz, V128Not},
    {Op::ToFloat, F32ConvertI32S, F32x4ConvertI32x4S},
    {Op::UintToFloat, F32ConvertI32U, F32x4ConvertI32x4U},
    {Op::ToInt, None, None, I32TruncSatF32S, I32x4TruncSatF32x4S},
    {Op::BitsFloat, F32ReinterpretI32, None},
    {Op::FloatBits, None, None, I32ReinterpretF32, None},
});

Opcode direct_opcode(Op op, ir::Type operand) {
  const auto row = std::ranges::find(kDirect, op, &Opcodes::op);
  if (row == kDirect.end() || row->on(operand) == None) refuse(op);
  return row->on(operand);
}

void binary(Emitter& out, Opcode opcode, Id a, Id b) {
  out.push(a);
  out.push(b);
  out.op(opcode);
}

void direct(Emitter& out, const Inst& inst) {
  for (const Id arg : inst.args) out.push(arg);
  out.op(direct_opcode(inst.op, out[inst.args[0]].type));
}

void negate_int(Emitter& out, Id id) {
  out.i32(0);
  out.push(id);
  out.op(I32Sub);
}

void abs_int(Emitter& out, Id id) {
  negate_int(out, id);
  out.push(id);
  out.push(id);
  out.i32(0);
  out.op(I32LtS);
  out.op(Select);
}

void extremum_int(Emitter& out, const Inst& inst) {
  const Opcode less = inst.op == Op::MinU ? I32LtU : I32LtS;
  out.push(inst.args[0]);
  out.push(inst.args[1]);
  binary(out, inst.op == Op::Max ? I32GtS : less, inst.args[0], inst.args[1]);
  out.op(Select);
}

/// f32x4.min is eight x86 instructions and pmin is one, which passes on a NaN in its first operand.
void extremum_floats(Emitter& out, const Inst& inst) {
  const Opcode opcode = direct_opcode(inst.op, inst.type);
  const auto is_number = [&](Id id) { return out[id].op == Op::Const && !std::isnan(out[id].value); };
  const Id a = inst.args[0];
  const Id b = inst.args[1];
  if (is_number(a)) return binary(out, opcode, b, a);
  binary(out, opcode, a, b);
  if (is_number(b)) return;
  binary(out, F32x4Ne, b, b);
  out.op(V128Or);  // all ones is a NaN
}

void shift_vector(Emitter& out, const Inst& inst) {
  const Inst& count = out[inst.args[1]];
  out.push(inst.args[0]);
  if (count.op == Op::Const || count.op == Op::Splat) {
    count.op == Op::Const ? out.i32(lane_bits(count)) : out.push(count.args[0]);
    return out.op(direct_opcode(inst.op, inst.type));
  }
  for (int lane = 0; lane < ir::kLanes; ++lane) {
    for (const Id arg : inst.args) {
      out.push(arg);
      out.op(I32x4ExtractLane, lane);
    }
    out.op(direct_opcode(inst.op, ir::kInt));
    out.op(I32x4ReplaceLane, lane);
  }
}

void select(Emitter& out, Id condition, Id then, Id otherwise) {
  const auto is_zero = [&](Id id) { return out[id].op == Op::Const && lane_bits(out[id]) == 0; };
  if (out[condition].op == Op::Not) return select(out, out[condition].args[0], otherwise, then);
  const bool by_lane = out[condition].type.lanes > 1;
  if (by_lane && out[then].type.kind == Kind::Float && out[condition].op == Op::Less) {
    const ir::Ids& compared = out[condition].args;
    if (compared == ir::Ids{otherwise, then}) return binary(out, F32x4Pmax, otherwise, then);
    if (compared == ir::Ids{then, otherwise}) return binary(out, F32x4Pmin, otherwise, then);
  }
  if (by_lane && is_zero(otherwise)) return binary(out, V128And, then, condition);
  if (by_lane && is_zero(then)) return binary(out, V128AndNot, otherwise, condition);
  out.push(then);
  out.push(otherwise);
  out.push(condition);
  out.op(by_lane ? V128Bitselect : Select);
}

/// A lane of a mask is -1, so counting where it holds is one subtraction.
void add(Emitter& out, const Inst& inst) {
  const Inst& term = out[inst.args[1]];
  const auto is = [&](size_t arg, int bits) {
    return out[term.args[arg]].op == Op::Const && lane_bits(out[term.args[arg]]) == bits;
  };
  const bool counts = inst.type.kind == Kind::Int && term.op == Op::Select &&
                      out[term.args[0]].type.lanes > 1 && is(1, 1) && is(2, 0);
  counts ? binary(out, I32x4Sub, inst.args[0], term.args[0]) : direct(out, inst);
}

}  // namespace

void emit_elementwise(Emitter& out, const Inst& inst) {
  const Id a = inst.args.front();
  const Id b = inst.args.back();
  const ir::Type type = out[a].type;
  const bool is_vector = type.lanes > 1;
  switch (inst.op) {
    case Op::Add: return add(out, inst);
    case Op::Mul:
      // Doubling by a sum is as exact, is no slower, and needs no register for the 2.
      if (out[b].op != Op::Const || out[b].value != 2) return direct(out, inst);
      return binary(out, direct_opcode(Op::Add, type), a, a);
    case Op::Neg: return type == ir::kInt ? negate_int(out, a) : direct(out, inst);
    case Op::Abs: return type == ir::kInt ? abs_int(out, a) : direct(out, inst);
    case Op::Min:
    case Op::Max:
    case Op::MinU:
      if (type == ir::kInt) return extremum_int(out, inst);
      return is_vector && type.kind == Kind::Float ? extremum_floats(out, inst) : direct(out, inst);
    case Op::Shl:
    case Op::Shr:
    case Op::ShrU: return is_vector ? shift_vector(out, inst) : direct(out, inst);
    case Op::QuotU:
    case Op::RemU: return emit_division(out, inst);
    case Op::IsNan: return binary(out, kNotEqual.on(type), a, a);
    case Op::Not:
      if (out[a].op != Op::Equal || out.is_double(out[a].args[0])) return direct(out, inst);
      return binary(out, kNotEqual.on(out[out[a].args[0]].type), out[a].args[0], out[a].args[1]);
    case Op::And:
      if (is_vector && out[b].op == Op::Not) return binary(out, V128AndNot, a, out[b].args[0]);
      if (is_vector && out[a].op == Op::Not) return binary(out, V128AndNot, b, out[a].args[0]);
      return direct(out, inst);
    case Op::Select: return select(out, a, inst.args[1], b);
    case Op::FloatBits:
    case Op::BitsFloat: return is_vector ? out.push(a) : direct(out, inst);
    default: return direct(out, inst);
  }
}

}  // namespace lockstep::wasm
