#pragma once

#include "lower/context.h"

namespace lockstep::lower {

bool is_math_function(std::string_view name);

/// `Math[name](...arguments)`, with any number of arguments.
Id call_math(Context& cx, std::string_view name, const Values& arguments);

}  // namespace lockstep::lower
