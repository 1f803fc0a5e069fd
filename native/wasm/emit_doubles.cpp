// Four doubles take two vectors. An instruction that gives them is emitted once for each half. One that takes
// them and gives words works on both halves, and joins what they give.
#include <algorithm>

#include "wasm/emitter.h"

namespace lockstep::wasm {
namespace {

using enum Opcode;
using ir::Id;
using ir::Inst;
using ir::Op;

struct Opcodes {
  Op op;
  Opcode f64, f64x2;
};

constexpr auto kDirect = std::to_array<Opcodes>({
    {Op::Add, F64Add, F64x2Add},
    {Op::Sub, F64Sub, F64x2Sub},
    {Op::Mul, F64Mul, F64x2Mul},
    {Op::Div, F64Div, F64x2Div},
    {Op::Neg, F64Neg, F64x2Neg},
    {Op::Abs, F64Abs, F64x2Abs},
    {Op::Min, F64Min, F64x2Min},
    {Op::Max, F64Max, F64x2Max},
    {Op::Sqrt, F64Sqrt, F64x2Sqrt},
    {Op::Floor, F64Floor, F64x2Floor},
    {Op::Ceil, F64Ceil, F64x2Ceil},
    {Op::Trunc, F64Trunc, F64x2Trunc},
    {Op::Nearest, F64Nearest, F64x2Nearest},
    {Op::Less, F64Lt, F64x2Lt},
    {Op::LessEqual, F64Le, F64x2Le},
    {Op::Equal, F64Eq, F64x2Eq},
    {Op::IsNan, F64Ne, F64x2Ne},
    {Op::ToFloat, F64ConvertI32S, F64x2ConvertLowI32x4S},
    {Op::UintToFloat, F64ConvertI32U, F64x2ConvertLowI32x4U},
    {Op::BitsFloat, F64PromoteF32, F64x2PromoteLowF32x4},
    {Op::ToInt, I32TruncSatF64S, I32x4TruncSatF64x2SZero},
    {Op::FloatBits, F32DemoteF64, F32x4DemoteF64x2Zero},
});

void push_shuffled(Emitter& out, Id id, const Words& lanes) {
  out.push(id);
  out.push(id);
  out.shuffle(lanes);
}

void direct(Emitter& out, const Inst& inst) {
  const auto row = std::ranges::find(kDirect, inst.op, &Opcodes::op);
  if (row == kDirect.end()) refuse(inst.op);
  const bool is_vector = inst.type.lanes > 1;
  for (const Id arg : inst.args) {
    // A conversion takes the two low words.
    is_vector&& out.half == 1 && !out.is_double(arg) ? push_shuffled(out, arg, {2, 3, 2, 3}) : out.push(arg);
  }
  if (inst.op == Op::IsNan) out.push(inst.args[0]);
  if (inst.op == Op::BitsFloat && !is_vector) out.op(F32ReinterpretI32);
  out.op(is_vector ? row->f64x2 : row->f64);
  if (inst.op == Op::FloatBits && !is_vector) out.op(I32ReinterpretF32);
}

// A comparison fills both words of each double, and a conversion only the low two of the vector.
void join_halves(Emitter& out, const Inst& inst) {
  for (out.half = 0; out.half < 2; ++out.half) direct(out, inst);
  out.half = 0;
  out.shuffle(inst.type.kind == ir::Kind::Bool ? Words{0, 2, 4, 6} : Words{0, 1, 4, 5});
}

void call_engine(Emitter& out, const Inst& inst) {
  const bool is_vector = inst.type.lanes > 1;
  for (int lane = 0; lane < (is_vector ? 2 : 1); ++lane) {
    for (const Id arg : inst.args) {
      out.push(arg);
      if (is_vector) out.op(F64x2ExtractLane, lane);
    }
    out.call(inst.op);
    if (is_vector) lane == 0 ? out.op(F64x2Splat) : out.op(F64x2ReplaceLane, lane);
  }
}

void select(Emitter& out, const Inst& inst) {
  const Id condition = inst.args[0];
  out.push(inst.args[1]);
  out.push(inst.args[2]);
  if (out[condition].type.lanes == 1) {
    out.push(condition);
    return out.op(Select);
  }
  const int first = 2 * out.half;
  push_shuffled(out, condition, {first, first, first + 1, first + 1});
  out.op(V128Bitselect);
}

void splat(Emitter& out, Id id) {
  const Inst& scalar = out[id];
  out.push(scalar.op == Op::MemLoad ? scalar.args[0] : id);
  scalar.op == Op::MemLoad ? out.access(V128Load64Splat, scalar.imm) : out.op(F64x2Splat);
}

}  // namespace

void emit_doubles(Emitter& out, const Inst& inst) {
  switch (inst.op) {
    case Op::Select: return select(out, inst);
    case Op::Splat: return splat(out, inst.args[0]);
    case Op::Pack: {
      const size_t first = 2 * static_cast<size_t>(out.half);
      splat(out, inst.args[first]);
      out.push(inst.args[first + 1]);
      return out.op(F64x2ReplaceLane, 1);
    }
    case Op::Extract:
      out.half = inst.imm / 2;
      out.push(inst.args[0]);
      return out.op(F64x2ExtractLane, inst.imm % 2);
    default: break;
  }
  if (is_engine_math(inst.op)) return call_engine(out, inst);
  inst.type.lanes > 1 && inst.type.kind != ir::Kind::Float ? join_halves(out, inst) : direct(out, inst);
}

}  // namespace lockstep::wasm
