#include "bindings/records.h"

#include <algorithm>
#include <vector>

namespace lockstep::bindings {

void Record::read_shape(ir::Layout& layout) const {
  layout.rank = static_cast<int>(rank);
  layout.shape = {};
  // An extent that no int holds is still too large for `lay_out`.
  for (int axis = 0; axis < layout.rank; ++axis) {
    layout.shape[axis] = static_cast<int>(std::min<double>(shape[axis], std::numeric_limits<int>::max()));
  }
}

void Record::write(const runtime::ArrayType& type, int id) {
  const ir::Layout& layout = type.layout;
  value = id;
  element = static_cast<int>(type.element);
  vector_cells = type.vector_cells ? 1 : 0;
  rank = layout.rank;
  std::ranges::copy(layout.shape, shape.begin());
  std::ranges::copy(layout.strides, strides.begin());
  format = static_cast<int>(layout.format);
  texture_width = layout.texture_width;
  texture_height = layout.texture_height;
}

Record* records(int count) {
  static std::vector<Record> list;
  if (list.size() < static_cast<size_t>(count)) list.resize(count);
  return list.data();
}

}  // namespace lockstep::bindings
