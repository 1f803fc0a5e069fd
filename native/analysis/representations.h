#pragma once

#include "analysis/ranges.h"
#include "ir/target.h"

namespace lockstep::analysis {

/// How a Number is held.
enum class Representation : uint8_t {
  Float,
  Int,
  Pair,  ///< both its ToInt32 and its float32: exact for whole numbers that ranges cannot keep in int32
};

/// Whether `target` can hold all of `range` as an Int.
bool fits_int(const Range& range, const ir::Target& target);

/// Which Numbers reach, by steps that keep a whole number whole, an operation that would show the loss of
/// their low bits; or else, `with_yields`, a yield.
std::vector<bool> find_demanded(const ir::Function& fn, bool with_yields);

/// Whether it is `2 ** n`, or the like with another power of two, which float32 holds exactly.
bool is_power_of_two(const ir::Function& fn, ir::Id id);

/// How each Number in `fn` is held.
///
/// The invariant: a whole number below 2^53 keeps its low bits if it was made from whole numbers alone, or if
/// it is on its way to an operation that would show their loss (a bit operator, a remainder, an index into a
/// huge array). Everything else is float32, as the manual promises. Four rules give that, in this order:
///
/// 1. What `fits_int` is an Int. On a target without integers (WebGL1) that is a float which stays whole and
///    exact, all the rest are Floats, and there are no Pairs.
/// 2. What comes from whole numbers alone, or from an argument that may be any number, is a Pair.
/// 3. What feeds such an operation is a Pair if it may be a whole number that float32 cannot hold.
/// 4. A large Int or Pair stays exact through a choice, a rounding, a quotient, and a sum with its like.
///
/// Doubles need no Pairs. Under `check_precision` every result is as such an operation.
///
/// With `x` the thread's index and `a` an array of floats:
///
///     x * 3             Int    rule 1
///     x * 3e9           Pair   rule 2: whole, but it outgrows int32
///     x * 3e9 + 0.5     Float  a fraction went into it
///     a[x] * 16807      Float  if it is returned: `a[x]` may be a fraction, and nothing needs the low bits
///     a[x] * 16807      Pair   if `% m` follows, by rule 3: `a[x]` may be whole, and the product large
///     a[x]              Float  even then: float32 is all that it ever had
std::vector<Representation> find_representations(const ir::Function& fn, const Ranges& ranges,
                                                 const ir::Target& target);

}  // namespace lockstep::analysis
