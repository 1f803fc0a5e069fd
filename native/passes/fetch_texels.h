#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Replaces each Read with the fewest fetches that hold its elements. Where an index's place in its
/// texel is known, reads share fetches and pick channels for free; else they pick at run time.
/// A small array that is sent on every call is read from uniforms instead.
void fetch_texels(ir::Function& fn, const ir::Target& target);

}  // namespace lockstep::passes
