#include "arrays/array.h"

#include <algorithm>

namespace lockstep::arrays {

Array Array::of(const runtime::Argument& argument) {
  const ir::Layout& layout = argument.type().layout;
  return {argument.storage, {layout.rank, layout.shape, layout.strides, layout.offset}};
}

CellType Array::type() const {
  const auto index =
      std::ranges::find(compile::kCellElements, storage->type().element) - compile::kCellElements.begin();
  return index < std::ssize(compile::kCellElements) ? static_cast<CellType>(index) : CellType::Float;
}

runtime::Argument Array::argument() const {
  runtime::Argument argument = runtime::Argument::of(storage);
  argument.view = std::make_unique<runtime::ArrayType>(storage->type());
  argument.view->layout = layout_of(view);
  argument.view->layout.format = storage->type().layout.format;
  return argument;
}

runtime::ArrayType storage_type(CellType type, int cells, const ir::Target& target) {
  runtime::ArrayType list = runtime::list_type(element_of(type), std::max(cells, kMinStorageLength), target);
  list.texture = ir::wrap_texture(list.layout, target.max_texture_size);
  compile::check_addressable(list.layout, list.texture, target);
  return list;
}

Array allocate(runtime::Backend& backend, CellType type, const View& view) {
  const runtime::ArrayType list = storage_type(type, view.cells(), backend.target());
  runtime::BufferRef buffer = backend.allocate(list, runtime::Backend::Contents::Zeros);
  runtime::HostRef mirror(backend.host, backend.host.new_cells(list.element, view.cells()));
  return {std::make_shared<runtime::Storage>(backend, list, std::move(buffer), std::move(mirror)), view};
}

Array single_cell(runtime::Backend& backend, double value, CellType type) {
  const runtime::ArrayType list = storage_type(type, 1, backend.target());
  runtime::HostRef mirror(backend.host, backend.host.new_cells(list.element, 1));
  const auto storage = std::make_shared<runtime::Storage>(backend, list, nullptr, std::move(mirror));
  storage->set(0, value);
  return {storage, list_of(1)};
}

}  // namespace lockstep::arrays
