#include "runtime/text.h"

namespace lockstep::runtime {

std::string cell_text(const std::array<int, 3>& cell, const ir::Grid& grid) {
  std::string text;
  for (int axis = 0; axis < grid.rank; ++axis) {
    if (axis > 0) text += ", ";
    text += "xyz"[axis];
    text += " = " + number_text(cell[axis]);
  }
  return text;
}

}  // namespace lockstep::runtime
