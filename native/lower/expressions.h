#pragma once

#include "lower/context.h"

namespace lockstep::lower {

Value evaluate(Context& cx, const Node& node);

/// The same, and then converted. An error in that is laid at `node`.
Id evaluate_number(Context& cx, const Node& node);
Id evaluate_condition(Context& cx, const Node& node);

/// Converts what `node` gave earlier.
Id number_at(Context& cx, const Value& value, const Node& node);

struct Access {
  Value base;  ///< the `this` of a call
  Value member;
};

Access evaluate_member(Context& cx, const Node& node);

/// For its effects alone.
void discard(Context& cx, const Node& node);

/// The children of an array literal or a call from `first` on, with each `...` spread out.
/// A gap in a literal is a hole.
Values evaluate_list(Context& cx, const Node& list, size_t first);

/// Runs `arm` on the one arm that an If or Conditional picks, following `else if` and `? :` chains.
void run_arms(Context& cx, const Node& chain, Callback<void(const Node&)> arm);

}  // namespace lockstep::lower
