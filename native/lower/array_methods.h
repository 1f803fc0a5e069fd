#pragma once

#include "lower/context.h"

// Array constructors and methods. Errors name `cx.subject`.

namespace lockstep::lower {

/// Gives `length`, and makes the kernel or the call fail if that is negative or not whole.
Id check_length(Context& cx, Id length);

/// `new Array(...)`, or a typed one.
Value construct_array(Context& cx, Element element, const Values& arguments);

/// `Array.from`, `of` and `isArray`.
Value call_array_static(Context& cx, Element element, std::string_view name, const Values& arguments);

bool is_array_method(std::string_view name);
Value call_array_method(Context& cx, std::string_view name, const Value& array, const Values& arguments);

}  // namespace lockstep::lower
