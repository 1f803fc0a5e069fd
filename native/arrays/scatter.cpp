#include "arrays/scatter.h"

#include <algorithm>

#include "base/errors.h"

namespace lockstep::arrays {
namespace {

std::string name_of_list(size_t axis) { return "at[" + std::to_string(axis) + "]"; }

/// Sets `moves` to those of the items from `first` on, as many as it has room for.
void find_moves(runtime::Host& host, const View& target, IndexLists at, int first,
                std::span<runtime::Move> moves) {
  const auto count = static_cast<int>(moves.size());
  for (int i = 0; i < count; ++i) moves[i] = {first + i, target.offset};
  std::vector<double> indices(moves.size());
  for (int axis = 0; axis < target.rank; ++axis) {
    const runtime::Argument& list = *at[axis];
    const int stride = list.view ? list.view->layout.strides[0] : 1;
    const std::string name = name_of_list(axis);
    const runtime::Host::Subject subject(host, "The index list", name);
    // A device array is read through its mirror, so indices that came from the host cost no readback.
    host.get_all(list.storage->mirror(), list.type().layout.offset + first * stride, stride, indices);
    for (int i = 0; i < count; ++i) {
      if (!is_index(target, axis, indices[i]))
        refuse_index(target, axis, indices[i],
                     "Cannot scatter to " + name + "[" + std::to_string(first + i) + "]: ");
      moves[i].to += static_cast<int>(indices[i]) * target.strides[axis];
    }
  }
}

}  // namespace

int count_indices(IndexLists at) {
  const int count = at.front()->type().layout.shape[0];
  for (size_t axis = 0; axis < at.size(); ++axis) {
    const ir::Layout& layout = at[axis]->type().layout;
    if (layout.rank == 1 && layout.shape[0] == count) continue;
    throw CallError{{.message = layout.rank != 1 ? name_of_list(axis) + " must have one axis, but it has " +
                                                       std::to_string(layout.rank)
                                                 : "The index arrays differ in length: at[0] has " +
                                                       std::to_string(count) + ", and " + name_of_list(axis) +
                                                       " " + std::to_string(layout.shape[0]),
                     .is_range_error = true}};
  }
  return count;
}

void scatter(runtime::Storage& values, const Array& target, IndexLists at) {
  runtime::Backend& backend = *target.storage->backend();
  const int count = count_indices(at);
  std::vector<runtime::Move> moves;
  const auto find_part = [&](int first) {
    moves.resize(std::min(count - first, kCellsAtOnce));
    find_moves(backend.host, target.view, at, first, moves);
  };
  // Every index is checked before the first write. The first part is checked as it is found.
  for (int first = kCellsAtOnce; first < count; first += kCellsAtOnce) find_part(first);
  for (int first = 0; first < count; first += kCellsAtOnce) {
    find_part(first);
    backend.mover().scatter(*values.buffer(), *target.storage->buffer(), moves);
  }
  target.storage->note_buffer_written();
}

}  // namespace lockstep::arrays
