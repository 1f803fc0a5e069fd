#pragma once

#include <string>

namespace lockstep::lower {

/// GLSL's common functions, as JavaScript declarations. A kernel may call them by their bare names, unless it
/// has its own. Each takes numbers or vectors. Those whose names start with `$` serve only the others.
const std::string& glsl_functions();

}  // namespace lockstep::lower
