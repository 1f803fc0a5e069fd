#pragma once

#include "lower/context.h"

// Local arrays. Their lengths are known at compile time.

namespace lockstep::lower {

/// The element type of the array constructor of this name, if there is one.
std::optional<Element> element_of_constructor(std::string_view name);

/// An array whose elements hold nothing yet. It is a Tuple or a Buffer, as `note` advises.
Object& allocate_array(Context& cx, Note& note, Moment birth, int length, Element element);

Value make_array(Context& cx, const Values& elements, Element element = Element::Any);
Value make_filled_array(Context& cx, int length, Element element, const Value& filler);

/// `generate` is lowered once for each element of a Tuple, or once in a loop.
Value generate_array(Context& cx, int length, Element element, Callback<Value(Id)> generate);

/// Out of range it gives 0, or faults under checkBounds in the cells where `when` holds.
Value read_element(Context& cx, Object& array, Id index, Id when);

/// Out of range a typed array ignores it, as in JavaScript. A plain one grows if that can be
/// settled at compile time, and otherwise faults.
void write_element(Context& cx, Object& array, Id index, const Value& value);
void append_element(Context& cx, Object& array, const Value& value);

/// Between arrays of one length. It leaves the copy check's events to the caller.
void copy_elements(Context& cx, Object& to, Object& from);

/// Runs `turn` for each index from 0 up to `count`. If `unroll`, the count is a constant and so is each
/// index.
void count_up(Context& cx, Id count, bool unroll, Callback<void(Id, Target&)> turn);

}  // namespace lockstep::lower
