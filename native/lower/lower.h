#pragma once

#include <string>
#include <vector>

#include "base/errors.h"
#include "ir/function.h"
#include "lower/program.h"

namespace lockstep::lower {

/// Says what `program` means for one signature, in operations on `Number` and `Bool`, with locals,
/// If, Loop, Scope and Exit, and no carried values or results. Throws a SourceError.
///
/// Where sizes may vary, the result means what it would with each size a constant, for every call that
/// meets its `requirements`. If that cannot be had it throws, and constant sizes may yet succeed.
ir::Function lower(const Program& program, const ir::Signature& signature);

struct Parameters {
  std::vector<std::string> names;
  int required = 0;  ///< those before the first default
};

/// The kernel's own parameters. Throws a SourceError if it does not parse.
Parameters parameters_of(const Program& program);

/// Fills in `problem.place`, if it has a span.
void locate(const Program& program, Problem& problem);

}  // namespace lockstep::lower
