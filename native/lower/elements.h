#pragma once

#include <optional>

#include "ir/builder.h"
#include "lower/value.h"

// The element types of local arrays.

namespace lockstep::lower {

/// The element type of the array constructor of this name, if there is one.
std::optional<Element> element_of_constructor(std::string_view name);

/// `value` as an array of this type stores it.
Id convert(ir::Builder& b, Element element, Id value);

}  // namespace lockstep::lower
