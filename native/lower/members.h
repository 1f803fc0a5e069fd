#pragma once

#include "lower/context.h"

// Properties and elements of any value. Errors name `cx.subject`.

namespace lockstep::lower {

Value get_member(Context& cx, const Value& base, const Value& key);
Value get_property(Context& cx, const Value& base, std::string_view name);
Value get_element(Context& cx, const Value& base, Id index);
void set_member(Context& cx, const Value& base, const Value& key, const Value& value);

Id length_of(Context& cx, const Value& array);

/// The length, if it is known at compile time.
std::optional<int> fixed_length(Context& cx, const Value& array);

/// Likewise, but it is an error not to know it.
int require_fixed_length(Context& cx, const Value& array);

/// The elements from `first` on, as `...array` gives them.
Values elements_of(Context& cx, const Value& array, int first = 0);

/// What destructuring finds at `position`: past the end, undefined.
Value unpack_element(Context& cx, const Value& array, int position);

/// `for...of` visits the elements that its body appends; the array methods do not.
enum class Appended : uint8_t { Visited, Ignored };

/// Runs `turn` on each element and its index.
void for_each_element(Context& cx, const Value& array, Appended appended,
                      Callback<void(const Value&, Id, Target&)> turn);

Object& make_record(Context& cx);

/// Sets or adds a field of a record that is being built.
void define_field(Context& cx, Object& record, std::string_view key, const Value& value);

}  // namespace lockstep::lower
