#pragma once

#include <array>
#include <string>

#include "ir/signature.h"
#include "ir/text.h"

namespace lockstep::runtime {

using ir::number_text;

/// "x = 3, y = 5", along the axes that `grid` has.
std::string cell_text(const std::array<int, 3>& cell, const ir::Grid& grid);

}  // namespace lockstep::runtime
