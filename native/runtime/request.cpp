#include "runtime/request.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "runtime/text.h"

namespace lockstep::runtime {

namespace {

void require_few_enough(double cells) {
  if (cells > ir::kMaxElements) {
    throw CallError{{.message = "The output is too large: it has " + number_text(cells) +
                                " cells, and the limit is " + number_text(ir::kMaxElements),
                     .hint = "compute it in parts",
                     .is_range_error = true}};
  }
}

}  // namespace

void require_few_enough_cells(const ir::Grid& grid) {
  require_few_enough(1.0 * grid.size[0] * grid.size[1] * grid.size[2]);
}

ir::Grid grid_of(int rank, const std::array<double, 3>& size, bool is_reduced) {
  if (rank < 1 || rank > 3) {
    throw CallError{{.message = "The output must have 1 to 3 sizes, not " + number_text(rank),
                     .hint = "give it as [x], [x, y] or [x, y, z]"}};
  }
  double cells = 1;
  for (int axis = 0; axis < rank; ++axis) {
    if (!(size[axis] >= 1) || size[axis] != std::floor(size[axis])) {
      throw CallError{{.message = std::string("The output's size along ") + "xyz"[axis] +
                                  " must be a whole number of at least 1, not " + number_text(size[axis]),
                       .is_range_error = true}};
    }
    cells *= size[axis];
  }
  require_few_enough(is_reduced ? std::max(size[0], cells / size[0]) : cells);
  ir::Grid grid{.rank = rank};
  for (int axis = 0; axis < rank; ++axis) grid.size[axis] = static_cast<int>(size[axis]);
  return grid;
}

Argument moved_to(Backend& backend, const Argument& array, HostRef contents, ir::Precision precision) {
  ArrayType type = array.storage->type();
  if (array.storage->is_argument()) return Argument::of(std::make_shared<Storage>(std::move(contents), type));

  lay_out(type, backend.target(), precision == ir::Precision::Double ? precision : ir::Precision::Single);
  Argument moved = Argument::of(std::make_shared<Storage>(backend, type, nullptr, std::move(contents)));
  if (array.view) {
    moved.view = std::make_unique<ArrayType>(*array.view);
    moved.view->layout.format = type.layout.format;
    moved.view->texture = type.texture;
  }
  return moved;
}

}  // namespace lockstep::runtime
