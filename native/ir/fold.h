#pragma once

#include "ir/builder.h"

namespace lockstep::ir {

/// A simpler value equal to `inst`, which is not yet in the function, or kNone. May put its operands in
/// their canonical order. These rules need no analysis; those that need ranges are in `simplify`.
///
/// Sums of Ints keep their constant outermost, as `base + c`, so that neighbouring reads share `base`.
/// Floats and Numbers are never reassociated.
Id fold(Builder& b, Inst& inst);

/// How far moving a constant outwards may take a partial sum from any value in the source. It is
/// bounded because WebGL1's Ints are floats, which do not wrap back.
inline constexpr double kLargestMovedConstant = 1 << 18;

/// An Int as `base + constant`; `base` is kNone for a constant.
struct Offset {
  Id base = kNone;
  int constant = 0;
};

Offset split_offset(const Function& fn, Id id);

}  // namespace lockstep::ir
