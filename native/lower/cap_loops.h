#pragma once

#include <optional>

#include "ir/signature.h"
#include "lower/program.h"

namespace lockstep::lower {

/// `program` for a JavaScript engine to run: its texts are rewritten so that the loops which lowering ends
/// after `signature.loop_max_iterations` turns end there too. Lines keep their numbers.
/// Gives nothing if no loop is capped. Where there is a maximum, it throws as `lower` does, and also if
/// one call of a function caps a loop that another call lets run for longer.
std::optional<Program> cap_loops(const Program& program, const ir::Signature& signature);

}  // namespace lockstep::lower
