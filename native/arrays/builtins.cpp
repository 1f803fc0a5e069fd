#include "arrays/builtins.h"

#include <algorithm>

#include "arrays/sources.h"
#include "runtime/call.h"
#include "runtime/faults.h"
#include "runtime/specialiser.h"
#include "syntax/diagnostic.h"

namespace lockstep::arrays {
namespace {

Operand array_operand(runtime::Argument argument) {
  const runtime::NumberClass elements = runtime::class_of(argument.type.element);
  ir::Input input{.kind = ir::Input::Kind::Array,
                  .numbers = elements.numbers,
                  .min = elements.min,
                  .max = elements.max,
                  .layout = argument.type.layout,
                  .vector_cells = argument.type.vector_cells,
                  .dynamic_shape = true,
                  .is_view = argument.is_view};
  return {std::move(argument), std::move(input)};
}

View list_of(int cells, int offset = 0) {
  View list{.offset = offset};
  list.append_axis(cells, 1);
  return list;
}

}  // namespace

Operand Operand::whole(int value, int min) {
  return {{.value = static_cast<double>(value)},
          {.numbers = ir::Input::Numbers::Whole, .min = static_cast<double>(min), .max = ir::kMaxElements}};
}

Operand Operand::of(const Array& array) { return array_operand(argument_of(array)); }

Operand Operand::of(const runtime::BufferRef& buffer) {
  return array_operand({.kind = ir::Input::Kind::Array, .type = buffer->type, .buffer = buffer});
}

Array Builtins::run(const std::string& source, const std::vector<Operand>& operands, CellType type, int cells,
                    bool converts) {
  runtime::Request request{.argument_count = static_cast<int>(operands.size()),
                           .grid = {.size = {std::max(cells, kMinStorageLength), 1, 1}, .dynamic = true}};
  for (const Operand& operand : operands) request.inputs.push_back(operand.argument);

  runtime::Form& form =
      form_for(source, operands, request, converts || has_integers() ? type : CellType::Float);
  std::vector<runtime::Binding> bindings(operands.size());
  runtime::Call call(backend, host, request, bindings, {});
  try {
    if (form.compiled().may_fault) runtime::check_faults(call, form);
  } catch (syntax::Diagnostic& fault) {
    fault.span.reset();  // the source is not the user's
    throw;
  }
  return {call.run(form).front(), type, list_of(cells)};
}

Array Builtins::flatten(const Array& array) {
  const View& view = array.view;
  if (is_contiguous(view)) return {array.storage, array.type, list_of(view.cells(), view.offset)};
  Operand operand = Operand::of({array.storage, array.type, coalesce(view)});
  operand.input.layout.strides = {};  // so that no stride of 1 is compiled in
  return copy_of(operand, array.type, false);
}

Array Builtins::convert(const Operand& source, CellType type, const View& shape) {
  Array array = copy_of(source, type, true);
  if (source.input.layout.rank > 1 && !is_contiguous(shape)) {
    array.view = transpose(dense_like(shape));
    array = flatten(array);
  }
  return {array.storage, type, shape};
}

Array Builtins::copy_of(const Operand& array, CellType type, bool converts) {
  std::vector<Operand> operands = {array};
  const std::span<const int> shape = array.argument.shape();
  int cells = shape.front();
  for (const int extent : shape.subspan(1)) {
    operands.push_back(Operand::whole(extent));
    cells *= extent;
  }
  return run(flatten_source(static_cast<int>(shape.size())), operands, type, cells, converts);
}

runtime::Form& Builtins::form_for(const std::string& source, const std::vector<Operand>& operands,
                                  const runtime::Request& request, CellType cell_type) {
  for (const auto& entry : entries_) {
    if (entry->cell_type == cell_type && entry->program.source == source &&
        runtime::fits(entry->form->signature(), request)) {
      return *entry->form;
    }
  }
  ir::Signature signature{.grid = request.grid};
  for (const Operand& operand : operands) signature.inputs.push_back(operand.input);
  auto entry = std::make_unique<Entry>(Entry{{.source = source}, cell_type, nullptr});
  entry->form = std::make_unique<runtime::Form>(
      entry->program, std::move(signature), runtime::options_for({.cell_type = cell_type}, backend.traits()),
      backend);
  return *entries_.emplace_back(std::move(entry))->form;
}

}  // namespace lockstep::arrays
