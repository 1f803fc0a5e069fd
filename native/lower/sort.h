#pragma once

#include "lower/context.h"

namespace lockstep::lower {

/// `array.sort(comparator)`, of a local array that holds `element`. Its time grows with the square of the
/// length.
void sort(Context& cx, const Value& array, Element element, const Value& comparator);

}  // namespace lockstep::lower
