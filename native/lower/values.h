#pragma once

#include "lower/context.h"

// JavaScript's conversions and comparisons, on values whose type may be known only at run time.

namespace lockstep::lower {

/// A Bool: whether `value` is of one of `kinds`.
Id is_kind(Context& cx, const Value& value, Kinds kinds);
Id tag_of(Context& cx, const Value& value);

/// An element as the kernel's own code sees it.
Value hole_to_undefined(Context& cx, Value value);

/// `value` as a number in the cells where it is not an object.
Id scalar_part(Context& cx, const Value& value);

Id to_number(Context& cx, const Value& value);
Id to_boolean(Context& cx, const Value& value);
Id equals(Context& cx, Value a, Value b, bool strict);
Value type_of(Context& cx, const Value& value);

/// `condition ? a : b`, for values that are already computed.
Value select(Context& cx, Id condition, const Value& a, const Value& b);

/// Sets the object part of `result` alone.
void select_object(Context& cx, Id condition, const Value& a, const Value& b, Value& result);

/// `option(index)` for a whole `index` from `first` up to `end`.
Value select_among(Context& cx, Id index, int first, int end, Callback<Value(int)> option);

/// Takes an object, and a Bool that holds in the cells where the value is that object.
using Inspector = Callback<Value(Object&, Id)>;

/// Calls `inspector` on each object that `value` may be, and selects among the answers.
/// Where it is no object the answer is 0, or null if it is an object elsewhere.
Value inspect(Context& cx, const Value& value, Inspector inspector);

/// Whether `value` may be an object of this kind.
bool may_be(const Value& value, Object::Kind kind);

/// "a number", "an array" and so on, for messages.
std::string_view noun_for(const Value& value);

[[noreturn]] void refuse_string(const Context& cx);

}  // namespace lockstep::lower
