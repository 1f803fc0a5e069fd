#include "arrays/builtins.h"

#include <algorithm>

#include "arrays/sources.h"
#include "lower/lower.h"
#include "runtime/faults.h"

namespace lockstep::arrays {
namespace {

View list_of(int cells, int offset = 0) {
  View list{.offset = offset};
  list.append_axis(cells, 1);
  return list;
}

}  // namespace

Operand Operand::whole(int value, int min) {
  return {{.kind = ir::Input::Kind::Number, .value = static_cast<double>(value)},
          {.numbers = ir::Input::Numbers::Whole, .min = static_cast<double>(min), .max = ir::kMaxElements}};
}

Operand Operand::of(runtime::Argument array) {
  const runtime::ArrayType& type = array.type();
  const runtime::NumberClass& elements = runtime::class_of(type.element);
  ir::Input input{.kind = ir::Input::Kind::Array,
                  .numbers = elements.numbers,
                  .min = elements.min,
                  .max = elements.max,
                  .layout = type.layout,
                  .texture = type.texture,
                  .element = type.element,
                  .vector_cells = type.vector_cells,
                  .dynamic_shape = true,
                  .is_view = array.view != nullptr};
  return {std::move(array), std::move(input)};
}

runtime::Form& BuiltinForms::find(const std::string& source, std::span<const Operand> operands,
                                  const runtime::Request& request, CellType cell_type) {
  for (const Entry& entry : entries_) {
    if (entry.cell_type == cell_type && entry.source == source && entry.form->fits(request))
      return *entry.form;
  }
  ir::Signature signature{.grid = request.grid};
  for (const Operand& operand : operands) signature.inputs.push_back(operand.input);
  auto form = std::make_unique<runtime::Form>(lower::lower({.source = source}, signature),
                                              compile::Options{.cell_type = cell_type}, backend);
  return *entries_.emplace_back(Entry{source, cell_type, std::move(form)}).form;
}

Array Builtins::run(const std::string& source, std::span<const Operand> operands, CellType type, int cells,
                    bool converts) {
  std::vector<const runtime::Argument*> inputs;
  for (const Operand& operand : operands) inputs.push_back(&operand.argument);
  const runtime::Request request{
      .inputs = inputs,
      .argument_count = static_cast<int>(inputs.size()),
      .grid = {.size = {std::max(cells, kMinStorageLength), 1, 1}, .dynamic = true}};
  runtime::Form& form =
      forms_.find(source, operands, request, converts || has_integers() ? type : CellType::Float);
  runtime::Argument output;
  runtime::launch_watched(form, nullptr, request, {&output, 1}, pending);

  runtime::ArrayType list = output.type();
  list.element = element_of(type);
  return {std::make_shared<runtime::Storage>(backend, list, output.storage->buffer()), list_of(cells)};
}

Array Builtins::flatten(const Array& array) {
  const View& view = array.view;
  if (is_contiguous(view)) return {array.storage, list_of(view.cells(), view.offset)};
  Operand operand = Operand::of(Array{array.storage, coalesce(view)});
  operand.input.layout.strides = {};  // so that no stride of 1 is compiled in
  return copy_of(std::move(operand), array.type(), false);
}

Array Builtins::convert(Operand source, CellType type, const View& shape) {
  const bool must_reorder = source.input.layout.rank > 1 && !is_contiguous(shape);
  Array array = copy_of(std::move(source), type, true);
  if (must_reorder) array = flatten({array.storage, transpose(dense_like(shape))});
  return {array.storage, shape};
}

Array Builtins::copy_of(Operand array, CellType type, bool converts) {
  const ir::Layout layout = array.input.layout;
  std::vector<Operand> operands;
  operands.push_back(std::move(array));
  int cells = layout.shape[0];
  for (int axis = 1; axis < layout.rank; ++axis) {
    operands.push_back(Operand::whole(layout.shape[axis]));
    cells *= layout.shape[axis];
  }
  return run(flatten_source(layout.rank), operands, type, cells, converts);
}

}  // namespace lockstep::arrays
