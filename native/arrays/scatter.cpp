#include "arrays/scatter.h"

#include <algorithm>

#include "arrays/transfer.h"
#include "base/errors.h"
#include "runtime/confirmation.h"

namespace lockstep::arrays {
namespace {

std::string name_of_list(size_t axis) { return "at[" + std::to_string(axis) + "]"; }

[[noreturn]] void refuse_item(const View& target, int axis, int item, double index) {
  refuse_index(target, axis, index,
               "Cannot scatter to " + name_of_list(axis) + "[" + std::to_string(item) + "]: ");
}

int step_of(const runtime::Argument& list) { return list.view ? list.view->layout.strides[0] : 1; }

/// Sets `indices` to the items from `first` on of the list for `axis`, and checks them.
void read_indices(runtime::Host& host, const View& target, IndexLists at, int axis, int first,
                  std::span<double> indices) {
  const runtime::Argument& list = *at[axis];
  const std::string name = name_of_list(axis);
  const runtime::Host::Subject subject(host, "The index list", name);
  // A device array is read through its mirror, so indices that came from the host cost no readback.
  host.get_all(list.storage->mirror(), list.type().layout.offset + first * step_of(list), step_of(list),
               indices);
  for (int i = 0; i < std::ssize(indices); ++i) {
    if (!is_index(target, axis, indices[i])) refuse_item(target, axis, first + i, indices[i]);
  }
}

void scatter_by_host(runtime::Storage& values, const Array& target, IndexLists at, int count) {
  std::vector<runtime::Move> moves;
  std::vector<double> indices;
  const auto find_part = [&](int first) {
    moves.resize(std::min(count - first, kCellsAtOnce));
    indices.resize(moves.size());
    for (int i = 0; i < std::ssize(moves); ++i) moves[i] = {first + i, target.view.offset};
    for (int axis = 0; axis < target.view.rank; ++axis) {
      read_indices(values.backend()->host, target.view, at, axis, first, indices);
      for (size_t i = 0; i < moves.size(); ++i)
        moves[i].to += static_cast<int>(indices[i]) * target.view.strides[axis];
    }
  };
  // Every index is checked before the first write. The first part is checked as it is found.
  for (int first = kCellsAtOnce; first < count; first += kCellsAtOnce) find_part(first);
  for (int first = 0; first < count; first += kCellsAtOnce) {
    find_part(first);
    runtime::mover_for(*target.storage).scatter(*values.buffer(), *target.storage->buffer(), moves);
  }
}

class IndexCheck final : public runtime::Confirmation {
 public:
  IndexCheck(std::unique_ptr<runtime::Receipt> receipt, const View& target)
      : Confirmation(std::move(receipt)), target_(target) {}

 private:
  void explain(const runtime::ReportedFault& fault) override {
    refuse_item(target_, fault.site, fault.cell, fault.detail);
  }

  View target_;
};

void scatter_on_device(runtime::Storage& values, const Array& target, IndexLists at, int count,
                       runtime::Pending& pending) {
  runtime::Backend& backend = *values.backend();
  const View& view = target.view;
  std::vector<Array> held;
  std::vector<runtime::IndexList> lists;
  for (int axis = 0; axis < view.rank; ++axis) {
    const Array& list = held.emplace_back(index_list(backend, view, at, axis));
    lists.push_back({list.list(), view.shape[axis], view.strides[axis]});
  }
  backend.non_blocking()->scatter(*values.buffer(), *target.storage->buffer(), count, view.offset, lists);
  pending.add(std::make_unique<IndexCheck>(backend.non_blocking()->receipt(true), view));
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

Array index_list(runtime::Backend& backend, const View& target, IndexLists at, int axis) {
  if (!at[axis]->storage->is_argument()) return Array::of(*at[axis]);
  const int count = count_indices(at);
  std::vector<double> indices;
  for (int first = 0; first < count; first += kCellsAtOnce) {
    indices.resize(std::min(count - first, kCellsAtOnce));
    read_indices(backend.host, target, at, axis, first, indices);
  }
  return from_host(backend, *at[axis]->storage, CellType::Int, list_of(count));
}

void scatter(runtime::Storage& values, const Array& target, IndexLists at, runtime::Pending& pending) {
  const int count = count_indices(at);
  const auto is_on_host = [](const runtime::Argument* list) { return list->storage->has_mirror(); };
  if (values.backend()->non_blocking() == nullptr || std::ranges::all_of(at, is_on_host)) {
    scatter_by_host(values, target, at, count);
  } else {
    scatter_on_device(values, target, at, count, pending);
  }
  runtime::note_write(target.storage, pending);
}

}  // namespace lockstep::arrays
