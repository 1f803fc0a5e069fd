#pragma once

#include <cstdint>

namespace lockstep::wasm {

/// The instructions that we use. The high byte, if there is one, is the prefix.
// clang-format off
enum class Opcode : uint16_t {
  None = 0x00,
  Block = 0x02, Loop = 0x03, If = 0x04, Else = 0x05, End = 0x0b, Br = 0x0c, BrIf = 0x0d, Call = 0x10, Select = 0x1b,
  LocalGet = 0x20, LocalSet = 0x21,

  I32Load = 0x28, I32Store = 0x36, I32Const = 0x41,
  I32Eqz = 0x45, I32Eq = 0x46, I32Ne = 0x47, I32LtS = 0x48, I32LtU = 0x49, I32GtS = 0x4a, I32LeS = 0x4c,
  I32Add = 0x6a, I32Sub = 0x6b, I32Mul = 0x6c, I32DivU = 0x6e, I32RemU = 0x70,
  I32And = 0x71, I32Or = 0x72, I32Xor = 0x73, I32Shl = 0x74, I32ShrS = 0x75, I32ShrU = 0x76,
  I32ReinterpretF32 = 0xbc, I32TruncSatF32S = 0xfc00,

  F32Load = 0x2a, F32Store = 0x38, F32Const = 0x43,
  F32Eq = 0x5b, F32Ne = 0x5c, F32Lt = 0x5d, F32Le = 0x5f,
  F32Abs = 0x8b, F32Neg = 0x8c, F32Ceil = 0x8d, F32Floor = 0x8e, F32Trunc = 0x8f, F32Nearest = 0x90,
  F32Sqrt = 0x91, F32Add = 0x92, F32Sub = 0x93, F32Mul = 0x94, F32Div = 0x95, F32Min = 0x96, F32Max = 0x97,
  F32ConvertI32S = 0xb2, F32ConvertI32U = 0xb3, F32ReinterpretI32 = 0xbe,

  V128Load = 0xfd00, V128Load32Splat = 0xfd09, V128Load32Lane = 0xfd56, V128Load32Zero = 0xfd5c,
  V128Store = 0xfd0b, V128Store32Lane = 0xfd5a, V128Const = 0xfd0c, I8x16Shuffle = 0xfd0d,
  V128Not = 0xfd4d, V128And = 0xfd4e, V128AndNot = 0xfd4f, V128Or = 0xfd50, V128Xor = 0xfd51,
  V128Bitselect = 0xfd52, V128AnyTrue = 0xfd53,

  I32x4Splat = 0xfd11, I32x4ExtractLane = 0xfd1b, I32x4ReplaceLane = 0xfd1c,
  I32x4Eq = 0xfd37, I32x4Ne = 0xfd38, I32x4LtS = 0xfd39, I32x4LtU = 0xfd3a, I32x4LeS = 0xfd3d,
  I32x4Abs = 0xfda0, I32x4Neg = 0xfda1, I32x4Shl = 0xfdab, I32x4ShrS = 0xfdac, I32x4ShrU = 0xfdad,
  I32x4Add = 0xfdae, I32x4Sub = 0xfdb1, I32x4Mul = 0xfdb5,
  I32x4MinS = 0xfdb6, I32x4MinU = 0xfdb7, I32x4MaxS = 0xfdb8, I32x4TruncSatF32x4S = 0xfdf8,

  F32x4Splat = 0xfd13, F32x4ExtractLane = 0xfd1f, F32x4ReplaceLane = 0xfd20,
  F32x4Eq = 0xfd41, F32x4Ne = 0xfd42, F32x4Lt = 0xfd43, F32x4Le = 0xfd45,
  F32x4Ceil = 0xfd67, F32x4Floor = 0xfd68, F32x4Trunc = 0xfd69, F32x4Nearest = 0xfd6a,
  F32x4Abs = 0xfde0, F32x4Neg = 0xfde1, F32x4Sqrt = 0xfde3,
  F32x4Add = 0xfde4, F32x4Sub = 0xfde5, F32x4Mul = 0xfde6, F32x4Div = 0xfde7,
  F32x4Pmin = 0xfdea, F32x4Pmax = 0xfdeb, F32x4ConvertI32x4S = 0xfdfa, F32x4ConvertI32x4U = 0xfdfb,

  I64x2ExtmulLowI32x4U = 0xfdde, I64x2ExtmulHighI32x4U = 0xfddf,

  F64Load = 0x2b, F64Store = 0x39, F64Const = 0x44,
  F64Eq = 0x61, F64Ne = 0x62, F64Lt = 0x63, F64Le = 0x65,
  F64Abs = 0x99, F64Neg = 0x9a, F64Ceil = 0x9b, F64Floor = 0x9c, F64Trunc = 0x9d, F64Nearest = 0x9e,
  F64Sqrt = 0x9f, F64Add = 0xa0, F64Sub = 0xa1, F64Mul = 0xa2, F64Div = 0xa3, F64Min = 0xa4, F64Max = 0xa5,
  F32DemoteF64 = 0xb6, F64ConvertI32S = 0xb7, F64ConvertI32U = 0xb8, F64PromoteF32 = 0xbb,
  I32TruncSatF64S = 0xfc02,

  V128Load64Splat = 0xfd0a, F64x2Splat = 0xfd14, F64x2ExtractLane = 0xfd21, F64x2ReplaceLane = 0xfd22,
  F64x2Eq = 0xfd47, F64x2Ne = 0xfd48, F64x2Lt = 0xfd49, F64x2Le = 0xfd4b,
  F64x2Ceil = 0xfd74, F64x2Floor = 0xfd75, F64x2Trunc = 0xfd7a, F64x2Nearest = 0xfd94,
  F64x2Abs = 0xfdec, F64x2Neg = 0xfded, F64x2Sqrt = 0xfdef, F64x2Min = 0xfdf4, F64x2Max = 0xfdf5,
  F64x2Add = 0xfdf0, F64x2Sub = 0xfdf1, F64x2Mul = 0xfdf2, F64x2Div = 0xfdf3,
  F32x4DemoteF64x2Zero = 0xfd5e, F64x2PromoteLowF32x4 = 0xfd5f, I32x4TruncSatF64x2SZero = 0xfdfc,
  F64x2ConvertLowI32x4S = 0xfdfe, F64x2ConvertLowI32x4U = 0xfdff,
};
// clang-format on

}  // namespace lockstep::wasm
