#include "bindings/records.h"

#include "arrays/array.h"
#include "bindings/host.h"
#include "bindings/objects.h"

namespace lockstep::bindings {

runtime::Argument Record::argument() const {
  using Input = ir::Input::Kind;
  const auto number = [this] { return static_cast<int>(value); };
  switch (static_cast<Kind>(kind)) {
    case Kind::Number: return {Input::Number, value};
    case Kind::Boolean: return {Input::Boolean, value};
    case Kind::Unusable: return {Input::Unusable, value};
    case Kind::Storage: return runtime::Argument::of(objects().storages[number()]);
    case Kind::View: return arrays::Array{objects().storages[number()], view()}.argument();
    case Kind::Undefined:
    case Kind::GraphValue: return {};
    case Kind::HostArray: break;
  }
  runtime::ArrayType type{.layout = {.rank = static_cast<int>(rank)},
                          .element = static_cast<ir::Element>(element),
                          .vector_cells = vector_cells != 0};
  if (ragged != 0) type.ragged = static_cast<ir::Element>(ragged - 1);
  for (int axis = 0; axis < type.layout.rank; ++axis) {
    // An extent that no int holds is still too large for `lay_out`.
    type.layout.shape[axis] = static_cast<int>(std::min<double>(shape[axis], ir::kMaxElements * 2.0));
  }
  return runtime::Argument::of(std::make_shared<runtime::Storage>(adopt(number()), type));
}

arrays::View Record::view() const {
  arrays::View view{.offset = static_cast<int>(offset)};
  for (int axis = 0; axis < rank; ++axis)
    view.append_axis(static_cast<int>(shape[axis]), static_cast<int>(strides[axis]));
  return view;
}

ir::Grid Record::grid(bool is_reduced) const {
  return runtime::grid_of(static_cast<int>(rank), {shape[0], shape[1], shape[2]}, is_reduced);
}

void Record::write(const arrays::View& view) {
  rank = view.rank;
  for (int axis = 0; axis < view.rank; ++axis) {
    shape[axis] = view.shape[axis];
    strides[axis] = view.strides[axis];
  }
  offset = view.offset;
}

void Record::write(const runtime::ArrayType& type) {
  const ir::Layout& layout = type.layout;
  write(arrays::View{layout.rank, layout.shape, layout.strides, layout.offset});
  element = static_cast<int>(type.element);
  vector_cells = type.vector_cells ? 1 : 0;
  format = static_cast<int>(layout.format);
  texture_width = type.texture.width;
  texture_height = type.texture.height;
  pitch = ir::pitch_of(layout);
  const int texels = type.texture.width * type.texture.height;
  length = texels > 0 ? 1.0 * texels * ir::elements_per_texel(layout.format)
                      : static_cast<double>(ir::padded_length(layout));
}

void Record::write(runtime::Result& result, runtime::Visit& visit) {
  if (result.type.layout.rank == 0) {
    value = result.number;
    return;
  }
  write(result.type);
  value = result.storage ? objects().storages.add(std::move(result.storage))
                         : result.ticket.cells(visit).hand_over();
}

Record* records(int count) {
  static std::vector<Record> list;
  if (std::ssize(list) < count) list.resize(count);
  return list.data();
}

}  // namespace lockstep::bindings
