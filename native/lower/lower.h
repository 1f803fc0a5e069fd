#pragma once

#include <string>
#include <vector>

#include "ir/function.h"
#include "lower/program.h"
#include "syntax/diagnostic.h"

namespace lockstep::lower {

/// Says what `program` means for one signature, in operations on `Number` and `Bool`, with locals,
/// If, Loop, Scope and Exit, and no carried values or results. Throws a Diagnostic.
ir::Function lower(const Program& program, const ir::Signature& signature);

struct Parameters {
  std::vector<std::string> names;
  int required = 0;  ///< those before the first default
};

/// The kernel's own parameters. Throws a Diagnostic if it does not parse.
Parameters parameters_of(const Program& program);

/// A span in the user's terms.
struct Place {
  std::string function;
  int line = 0;  ///< from 1, as is `column`
  int column = 0;
  std::string excerpt;  ///< the source line (a window of it, if long), and a line with the caret
};

Place place_of(const Program& program, syntax::Span span);

/// The whole message: "text (function:line:column)", the excerpt, and the hint.
std::string describe(const Program& program, const syntax::Diagnostic& diagnostic);

}  // namespace lockstep::lower
