#pragma once

#include <string>
#include <string_view>

#include "syntax/ast.h"

namespace lockstep::syntax {

inline constexpr size_t kMaxSourceBytes = 1 << 20;

/// How deep brackets and statements may nest. A chain such as `a + b + c` or `else if` is not nesting.
inline constexpr int kMaxNesting = 256;

/// Parses a function, arrow or method, as `Function.prototype.toString` gives it.
/// Spans carry `source`. Throws a SourceError.
const Node& parse_function(std::string_view text, uint32_t source, Arena& arena);

/// Parses statements, and gives them as the body of a Function without parameters.
const Node& parse_script(std::string_view text, uint32_t source, Arena& arena);

/// The name that a function or method gives itself, if any. The rest of it need not parse.
std::string name_of_function(std::string_view text);

}  // namespace lockstep::syntax
