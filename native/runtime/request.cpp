#include "runtime/request.h"

#include <cmath>

#include "runtime/text.h"
#include "syntax/diagnostic.h"

namespace lockstep::runtime {

ir::Grid grid_of(int rank, const std::array<double, 3>& size) {
  if (rank < 1 || rank > 3) {
    throw syntax::Diagnostic{.message = "The output must have 1 to 3 sizes, not " + number_text(rank),
                             .hint = "give it as [x], [x, y] or [x, y, z]"};
  }
  double cells = 1;
  for (int axis = 0; axis < rank; ++axis) {
    if (!(size[axis] >= 1) || size[axis] != std::floor(size[axis])) {
      throw syntax::Diagnostic{.message = std::string("The output's size along ") + "xyz"[axis] +
                                          " must be a whole number of at least 1, not " +
                                          number_text(size[axis]),
                               .is_range_error = true};
    }
    cells *= size[axis];
  }
  if (cells > ir::kMaxElements) {
    throw syntax::Diagnostic{.message = "The output is too large: it has " + number_text(cells) +
                                        " cells, and the limit is " + number_text(ir::kMaxElements),
                             .hint = "compute it in parts",
                             .is_range_error = true};
  }
  ir::Grid grid{.rank = rank};
  for (int axis = 0; axis < rank; ++axis) grid.size[axis] = static_cast<int>(size[axis]);
  return grid;
}

}  // namespace lockstep::runtime
