#pragma once

#include "lower/context.h"

namespace lockstep::lower {

struct Lowered {
  ir::Function fn;
  std::vector<LoopEnding> loop_endings;
};

/// Lowers the program until an attempt learns nothing (see notes.h), and gives that one. Throws a
/// SourceError.
Lowered make_attempts(const Program& program, Sources& sources, const ir::Signature& signature);

}  // namespace lockstep::lower
