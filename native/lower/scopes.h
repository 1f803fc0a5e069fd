#pragma once

#include "lower/context.h"

// Variables, and the patterns that declare and assign them.

namespace lockstep::lower {

/// Declares each name in `pattern`. A `var` starts out undefined and may be declared again.
void declare(Context& cx, const Node& pattern, std::string_view keyword);

/// Declares the `let`, `const` and functions among the children of `block`, in the present scope.
void hoist(Context& cx, const Node& block);

Slot* find_variable(const Context& cx, std::string_view name);

/// Whether a Name means anything: a variable, a helper or a built-in.
bool is_defined(Context& cx, const Node& name);

Value read_name(Context& cx, const Node& name);

/// What can stand on the left of `=`, with its parts evaluated.
struct Reference {
  const Node* node = nullptr;
  Value base = {};
  Value key = {};
};

Reference resolve(Context& cx, const Node& target);
Value get(Context& cx, const Reference& reference);
void set(Context& cx, const Reference& reference, const Value& value);

enum class Binding : uint8_t { Initialise, Assign };

/// Gives `value`, or its parts, to the targets in `pattern`.
void bind(Context& cx, const Node& pattern, const Value& value, Binding binding);

}  // namespace lockstep::lower
