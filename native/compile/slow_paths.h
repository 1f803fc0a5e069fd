#pragma once

#include "base/errors.h"
#include "compile/compile.h"

namespace lockstep::compile {

/// What keeps `lowered` from the fastest code, each with its span and a hint of what to write instead. Of
/// each kind it gives the first. `lowered` must compile.
std::vector<Problem> find_slow_paths(const ir::Function& lowered, const ir::Target& target,
                                     const Options& options);

}  // namespace lockstep::compile
