#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "compile/compile.h"

namespace lockstep::arrays {

using compile::CellType;

using compile::kCellTypeNames;

struct TypeExpression {
  CellType type = CellType::Float;
  std::vector<double> shape;  ///< empty for a bare name; `dense` checks the sizes
};

/// expression := cell type ('[' digits ']')*, with white space between any two of those.
/// Throws a CallError that says what was expected, and where.
TypeExpression parse_type_expression(std::string_view text);

std::string_view name_of(CellType type);

}  // namespace lockstep::arrays
