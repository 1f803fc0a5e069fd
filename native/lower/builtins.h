#pragma once

#include "lower/context.h"

// JavaScript's globals, and the kernel's `this`.

namespace lockstep::lower {

std::optional<Value> find_builtin(Context& cx, std::string_view name);

/// A property of a Builtin or of a Function.
Value builtin_property(Context& cx, const Object& owner, std::string_view name);

Value call_builtin(Context& cx, const Object& callee, const Value& self, const Values& arguments);

/// Axis 0 is x.
Id thread_coordinate(Context& cx, int axis);

/// `arguments[index]`, or undefined.
Value argument_at(Context& cx, const Values& arguments, size_t index);

}  // namespace lockstep::lower
