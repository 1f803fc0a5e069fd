#pragma once

#include "gl/context.h"

// What can be learnt of a driver only by drawing with it.

namespace lockstep::gl {

struct Intact {
  bool bytes = false;
  bool floats = false;
};

/// Draws a known pattern as bytes, and as floats if `has_floats`, and says which came back bit for bit.
/// A browser that resists fingerprinting gives noise, and a phone's WebGL1 may keep only 16 bits of a float.
Intact draw_patterns(Context& context, bool has_floats);

/// Whether the driver ends long loops early, without a sign. llvmpipe does, after 65,535 turns.
bool cuts_loops(Context& context);

}  // namespace lockstep::gl
