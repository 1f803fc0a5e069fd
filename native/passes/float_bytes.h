#pragma once

#include "ir/target.h"
#include "ir/value.h"

namespace lockstep::passes {

/// Between a scalar Float and the RGBA8 texel that holds its bytes, least significant first.
/// Both are exact for normal numbers and infinities, even where the only numbers are floats.
ir::Value encode_float_bytes(ir::Value real, const ir::Target& target);
ir::Value decode_float_bytes(ir::Value texel, const ir::Target& target);

/// The channels of an RGBA8 texel as the float32 nearest to byte / 255, which a driver need only come near.
/// Only that float gives the byte again when it is multiplied by 255.
ir::Value exact_channels(ir::Value texel, const ir::Target& target);

}  // namespace lockstep::passes
