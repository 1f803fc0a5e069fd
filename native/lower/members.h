#pragma once

#include "lower/context.h"

// Properties and elements of any value. Errors name `cx.subject`.

namespace lockstep::lower {

Value get_member(Context& cx, const Value& base, const Value& key);
Value get_property(Context& cx, const Value& base, std::string_view name);
Value get_element(Context& cx, const Value& base, Id index);
Value get_element_or_hole(Context& cx, const Value& base, Id index);
void set_member(Context& cx, const Value& base, const Value& key, const Value& value);

Id length_of(Context& cx, const Value& array);

/// The length in the cells where `array` is not a missing row.
Id length_where_present(Context& cx, const Value& array);

/// The same, if it is known at compile time or can be settled.
std::optional<int> fixed_length(Context& cx, const Value& array);

/// Likewise, but it is an error not to know it.
int require_fixed_length(Context& cx, const Value& array);

/// The elements from `first` on, as `...array` gives them.
Values elements_of(Context& cx, const Value& array, int first = 0);

/// What destructuring finds at `position`: past the end, undefined.
Value unpack_element(Context& cx, const Value& array, int position);

enum class Visits : uint8_t {
  AlsoAppended,  ///< as `for...of`: holes too, and the elements that its body appends
  EveryIndex,    ///< as `includes`: holes too, up to the length at the start
  NoHoles,       ///< as `forEach`
};

/// Runs `turn` on each element and its index.
void for_each_element(Context& cx, const Value& array, Visits visits,
                      Callback<void(const Value&, Id, Target&)> turn);

Object& make_record(Context& cx);

/// Sets or adds a field of a record that is being built.
void define_field(Context& cx, Object& record, std::string_view key, const Value& value);

}  // namespace lockstep::lower
