#pragma once

#include "lower/context.h"

// Arguments and constants. A `when` is a Bool that holds in the cells where a read really happens.

namespace lockstep::lower {

Value input_value(Context& cx, int input);

/// Whether `row` is of an ordinary array, and not of `this.cells` or of ragged rows.
bool is_dense(const Context& cx, const Object& row);

/// `row[index]`: a number, a smaller Input, or a writable copy of a pixel.
Value index_input(Context& cx, const Object& row, Id index, Id when);

/// A plane or row used as a number: its last index runs over all the remaining axes.
Value read_flat(Context& cx, const Object& row, Id when);

/// An index too many, as in `list[0][i]`: the first index was on an axis of length 1.
Value index_past_rank(Context& cx, const Object& element, Id index);

Id input_length(Context& cx, const Object& row);

/// Which kind of array `row` is. Only the innermost rows of an input are typed.
Element input_element(Context& cx, const Object& row);

/// A Bool: whether every index of `row` is in range.
Id row_exists(Context& cx, const Object& row);

/// A Bool: whether a whole `index` is from 0 up to `length`.
Id is_within(Context& cx, Id index, Id length);

/// Makes the call fail, naming `cx.subject`, if `condition` holds in any cell.
void fault_out_of_bounds(Context& cx, Id condition, Id index);

}  // namespace lockstep::lower
