#include <bit>

#include "wasm/emitter.h"

namespace lockstep::wasm {
namespace {

using enum Opcode;
using ir::Id;

void shift_right(Emitter& out, int bits) {
  out.i32(bits);
  out.op(I32x4ShrU);
}

/// Granlund and Montgomery's division by multiplication, for a divisor of 2 or more.
void quotients_by_constant(Emitter& out, Id dividend, uint32_t divisor) {
  const int bits = static_cast<int>(std::bit_width(divisor - 1));
  if (std::has_single_bit(divisor)) {
    out.push(dividend);
    return shift_right(out, bits);
  }
  const uint64_t multiplier = (((uint64_t{1} << bits) - divisor) << 32U) / divisor + 1;
  for (const Opcode half : {I64x2ExtmulLowI32x4U, I64x2ExtmulHighI32x4U}) {
    out.push(dividend);
    out.push_splat(static_cast<int32_t>(multiplier));
    out.op(half);
  }
  out.shuffle({1, 3, 5, 7});
  const Variable high = out.pop_temporary(ValueType::V128);

  out.push(dividend);
  out.get(high);
  out.op(I32x4Sub);
  shift_right(out, 1);
  out.get(high);
  out.op(I32x4Add);
  shift_right(out, bits - 1);
}

/// Doubles divide 32-bit numbers exactly, two at a time. Adding 2^52 leaves each quotient in a low word.
void quotients(Emitter& out, const ir::Ids& operands) {
  constexpr int32_t kHighWordOf2To52 = 0x43300000;
  for (const bool upper : {false, true}) {
    for (const Id operand : operands) {
      out.push(operand);
      if (upper) {
        out.push(operand);
        out.shuffle({2, 3, 2, 3});
      }
      out.op(F64x2ConvertLowI32x4U);
    }
    out.op(F64x2Div);
    out.op(F64x2Floor);
    out.push_vector({0, kHighWordOf2To52, 0, kHighWordOf2To52});
    out.op(F64x2Add);
  }
  out.shuffle({0, 2, 4, 6});
}

}  // namespace

void emit_division(Emitter& out, const ir::Inst& inst) {
  const Id dividend = inst.args[0];
  const Id divisor = inst.args[1];
  const uint32_t known = out[divisor].op == ir::Op::Const ? lane_bits(out[divisor]) : 0;
  const bool wants_remainder = inst.op == ir::Op::RemU;

  if (inst.type.lanes == 1) {
    out.push(dividend);
    out.push(divisor);
    if (known == 0) {  // 0 would trap, so it becomes 1
      out.push(divisor);
      out.op(I32Eqz);
      out.op(I32Or);
    }
    return out.op(wants_remainder ? I32RemU : I32DivU);
  }

  if (wants_remainder) out.push(dividend);
  known >= 2 ? quotients_by_constant(out, dividend, known) : quotients(out, inst.args);
  if (wants_remainder) {
    out.push(divisor);
    out.op(I32x4Mul);
    out.op(I32x4Sub);
  }
}

}  // namespace lockstep::wasm
