#pragma once

#include "lower/context.h"

namespace lockstep::lower {

/// As a condition, only the truth of a result matters, which spares mixing numbers with booleans.
enum class Use : uint8_t { Value, Condition };

Value evaluate_unary(Context& cx, const Node& node);
Value evaluate_update(Context& cx, const Node& node);
Value evaluate_binary(Context& cx, const Node& node);
Value evaluate_logical(Context& cx, const Node& node, Use use);
Value evaluate_assignment(Context& cx, const Node& node);

}  // namespace lockstep::lower
