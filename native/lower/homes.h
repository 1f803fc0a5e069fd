#pragma once

#include "lower/context.h"

namespace lockstep::lower {

/// Notes the form of the object part of `value`, and copies it into `slot`'s home if the slot needs one.
void write_home(Context& cx, Slot& slot, const Value& value);

/// The object last written, on loan or as a snapshot.
Value read_home(Context& cx, Slot& slot);

}  // namespace lockstep::lower
