#include "arrays/array.h"

#include <algorithm>

#include "runtime/form.h"

namespace lockstep::arrays {

Array allocate(runtime::Backend& backend, CellType type, const View& view) {
  const runtime::Backend::Traits& traits = backend.traits();
  const int length = std::max(view.cells(), kMinStorageLength);
  runtime::ArrayType storage = runtime::array_type(runtime::element_of(type), {&length, 1}, false,
                                                   traits.target, !traits.draws_floats);
  ir::wrap(storage.layout, length, traits.target.max_texture_size);
  compile::check_addressable(storage.layout, traits.target);
  return {backend.allocate(storage, runtime::Backend::Contents::Zeros), type, view};
}

CellType type_of(runtime::Element element) {
  if (element == runtime::Element::Int32) return CellType::Int;
  return element == runtime::Element::Uint32 ? CellType::Uint : CellType::Float;
}

runtime::Argument argument_of(const Array& array) {
  ir::Layout layout = array.storage->type.layout;
  layout.rank = array.view.rank;
  layout.shape = array.view.shape;
  layout.strides = array.view.strides;
  layout.offset = array.view.offset;
  layout.row_axes = ir::Layout::kWrapped;
  return {.kind = ir::Input::Kind::Array,
          .type = {.layout = layout, .element = runtime::element_of(array.type)},
          .buffer = array.storage,
          .is_view = true};
}

}  // namespace lockstep::arrays
