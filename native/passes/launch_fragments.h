#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Makes `fn` a fragment shader: finds its tile from the fragment's position in a texture of `format`,
/// and yields one texel for each output and row. If `fn` computes one cell and a texel holds four, it
/// is run four times. All the outputs must be scalars, or all vectors.
void launch_fragments(ir::Function& fn, const ir::Target& target, ir::Format format, bool wrapped);

}  // namespace lockstep::passes
