#pragma once

#include "lower/context.h"

// Local arrays. One whose length is known only at run time is a Buffer of kResizableCapacity, with
// that length in a slot. One whose length follows the sizes of the call is a Buffer with room to spare,
// and otherwise behaves as if that length were a constant.

namespace lockstep::lower {

/// An array whose elements hold nothing yet. It is a Tuple or a Buffer, as `note` advises.
Object& allocate_array(Context& cx, Note& note, Moment birth, const Blueprint& blueprint);

Value make_array(Context& cx, const Values& elements, Element element = Element::Any);

/// `length` is whole and not negative. `generate` is lowered once for each element of a short array, and
/// otherwise once in a loop.
Value generate_array(Context& cx, Id length, Element element, Callback<Value(Id)> generate);

Id count_elements(Context& cx, Object& array);

/// Out of range it gives 0, or faults under checkBounds in the cells where `when` holds.
/// It may give a hole.
Value read_element(Context& cx, Object& array, Id index, Id when);

/// A plain array grows by a write at its end, and faults at one further out. A typed array ignores
/// both, as in JavaScript.
void write_element(Context& cx, Object& array, Id index, const Value& value);

Value pop_element(Context& cx, Object& array);

/// Between arrays of one blueprint. It leaves the copy check's events to the caller.
void copy_elements(Context& cx, Object& to, Object& from);

/// Runs `turn` for each index from 0 while that is below `count()`.
/// If `unroll`, the count is a constant, and so is each index.
void count_up(Context& cx, Callback<Id()> count, bool unroll, Callback<void(Id, Target&)> turn);

}  // namespace lockstep::lower
