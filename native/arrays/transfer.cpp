#include "arrays/transfer.h"

#include <algorithm>

namespace lockstep::arrays {
namespace {

using runtime::Host;
using runtime::HostRef;

void gather(Host& host, runtime::HostValue cells, const View& view, runtime::HostValue destination) {
  host.copy(cells, layout_of(view), destination, layout_of(dense_like(view)));
}

class Reading final : public runtime::Completion {
 public:
  Reading(const Array& array, HostRef destination)
      : array_(array), version_(array.storage->version()), destination_(std::move(destination)) {
    tickets.emplace_back(*array.storage);
  }

  void complete(runtime::Pending& pending) override {
    HostRef& cells = tickets.front().cells(pending.visit);
    gather(array_.storage->backend()->host, *cells, array_.view, *destination_);
    array_.storage->offer_mirror(std::move(cells), version_);
  }

 private:
  Array array_;
  unsigned version_;
  HostRef destination_;
};

}  // namespace

Array from_host(runtime::Backend& backend, runtime::Storage& argument, CellType type, const View& shape) {
  Host& host = backend.host;
  const runtime::ArrayType list = storage_type(type, shape.cells(), backend.target());
  HostRef cells(host, host.new_cells(list.element, shape.cells()));
  host.pack_cells(argument.mirror(), *cells);
  if (is_whole(type) && !backend.target().has_integers())
    for_each_cell(host, *cells, shape.cells(),
                  [&](double whole) { runtime::require_exact(whole, backend.target()); });
  if (argument.type().layout.rank > 1 && !is_contiguous(shape)) {
    HostRef reordered(host, host.new_cells(list.element, shape.cells()));
    host.copy(*cells, layout_of(dense_like(shape)), *reordered, layout_of(shape));
    cells = std::move(reordered);
  }
  return {std::make_shared<runtime::Storage>(backend, list, nullptr, std::move(cells)), shape};
}

void read(const Array& array, HostRef destination, runtime::Pending& pending) {
  runtime::Storage& storage = *array.storage;
  if (storage.has_mirror())
    return gather(storage.backend()->host, storage.mirror(), array.view, *destination);
  pending.visit.go_to(*storage.backend());
  pending.add(std::make_unique<Reading>(array, std::move(destination)));
}

}  // namespace lockstep::arrays
