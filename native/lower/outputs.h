#pragma once

#include "lower/context.h"

namespace lockstep::lower {

/// Every output starts as 0, and a colour as opaque black.
void begin_outputs(Context& cx);

/// `return node` in the kernel.
void write_result(Context& cx, const Node& node);

/// `this.color(...)`.
void write_colour(Context& cx, const Values& arguments);

/// Records what `function` returned, if it is one of a kernel map.
void write_mapped_outputs(Context& cx, const Node& function, const Value& value);

/// Declares the outputs, and yields them.
void finish_outputs(Context& cx, const Program& program);

}  // namespace lockstep::lower
