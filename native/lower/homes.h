#pragma once

#include "lower/context.h"

// Arrays and records exist only at compile time, so no run-time value can say which one a variable holds.
// A slot (a variable, an element or a field) whose object depends on the path taken therefore owns storage,
// its homes: one for each blueprint (kind and length) of object that it is ever given.
//
// The invariant: wherever such a slot holds an object, `slot.occupied` has the index of its blueprint, and
// the home of that index has a copy of it. An assignment restores this, and a read relies on it.
//
//   let v = [1, 2];           occupied = 0; home0 = [1, 2]
//   if (x) v = [3, 4, 5];     if (x) { occupied = 1; home1 = [3, 4, 5] }
//   return v[1];              occupied < 1 ? home0[1] : home1[1]
//
// Lowering is attempted again until it learns nothing new (notes.h). The first attempt copies nothing. It
// notes both blueprints, and at `v[1]` that the slot needs homes.
//
// A read lends the home itself, so `v[0] = 9` writes there. That goes wrong in two ways:
// - `const old = v; v = [0, 0]; old[0]` would see the new elements. `check_loan` notices, and in the next
//   attempt that read takes a snapshot.
// - `v = a; v[0] = 9; a[0]` would miss the write. copy_check.h refuses such a kernel.

namespace lockstep::lower {

/// Notes the blueprint of the object part of `value`, and copies it into `slot`'s home if the slot needs one.
void write_home(Context& cx, Slot& slot, const Value& value);

/// The object last written, on loan or as a snapshot.
Value read_home(Context& cx, Slot& slot);

}  // namespace lockstep::lower
