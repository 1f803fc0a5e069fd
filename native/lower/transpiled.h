#pragma once

#include "lower/context.h"

// Names that build tools leave in a function's source without defining them there.

namespace lockstep::lower {

/// `_this`, and the helpers that `call_transpiler_helper` knows.
std::optional<Value> find_transpiler_name(Context& cx, std::string_view name);
std::optional<Value> call_transpiler_helper(Context& cx, std::string_view name, const Values& arguments);

/// The helper that `module.name` imports, if `module` is an outer variable.
std::optional<Value> find_imported_helper(Context& cx, const Node& member);

/// Whether `target` is one of Istanbul's counters, as in `cov_1x2y().s[3]++`.
bool is_coverage_counter(const Context& cx, const Node& target);

/// How many arguments a function takes through `arguments[n]`, as Babel writes default parameters.
int count_hidden_parameters(const Node& function);

}  // namespace lockstep::lower
