#include "arrays/builtins.h"

#include <algorithm>

#include "arrays/sources.h"
#include "lower/lower.h"
#include "runtime/faults.h"
#include "runtime/launch.h"

namespace lockstep::arrays {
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

runtime::Form& BuiltinForms::find(Builtin builtin, Operands operands, const runtime::Request& request) {
  builtin.is_double |= builtin.cell_type == CellType::Double;
  for (const Operand& operand : operands)
    builtin.is_double |= operand.input.layout.format == ir::Format::Float64;
  for (const Entry& entry : entries_) {
    if (entry.builtin == builtin && entry.form->fits(request)) return *entry.form;
  }
  ir::Signature signature{.grid = request.grid, .is_double = builtin.is_double, .role = builtin.role};
  for (const Operand& operand : operands) signature.inputs.push_back(operand.input);
  const compile::Options options{
      .cell_type = builtin.cell_type,
      .precision = builtin.is_double ? ir::Precision::Double : ir::Precision::Single,
      .widen = builtin.role != ir::Role::Procedure};
  auto form =
      std::make_unique<runtime::Form>(lower::lower({.source = builtin.source}, signature), options, backend);
  return *entries_.emplace_back(Entry{std::move(builtin), std::move(form)}).form;
}

runtime::Form& Builtins::prepare(const Builtin& builtin, Operands operands, int threads,
                                 runtime::Request& request) {
  inputs_.clear();
  for (const Operand& operand : operands) inputs_.push_back(&operand.argument);
  // On the CPU a procedure is one thread, and knows it.
  const bool is_dynamic = is_gpu() || builtin.role != ir::Role::Procedure;
  request = {inputs_, static_cast<int>(inputs_.size()), {.size = {threads, 1, 1}, .dynamic = is_dynamic}};
  return forms.find(builtin, operands, request);
}

Array Builtins::run(const std::string& source, Operands operands, CellType type, int cells, bool converts) {
  runtime::Request request;
  runtime::Form& form = prepare({source, converts || has_integers() ? type : CellType::Float}, operands,
                                std::max(cells, kMinStorageLength), request);
  runtime::Argument output;
  runtime::launch_watched(form, nullptr, request, {&output, 1}, pending);
  runtime::ArrayType list = output.type();
  list.element = element_of(type);
  return {std::make_shared<runtime::Storage>(backend, list, output.storage->buffer()), list_of(cells)};
}

void Builtins::run_into(const Array& output, const Builtin& builtin, Operands operands, int threads) {
  runtime::Request request;
  runtime::Form& form = prepare(builtin, operands, threads, request);
  const runtime::Argument written = runtime::Argument::of(output.storage);
  runtime::launch_routine(form, 0, request, {&written, 1});
}

Array Builtins::reserve(CellType type, int cells) {
  const runtime::ArrayType list = storage_type(type, cells, backend.target());
  return {std::make_shared<runtime::Storage>(backend, list,
                                             backend.allocate(list, runtime::Backend::Contents::Any)),
          list_of(cells)};
}

Array Builtins::repeat(double value, CellType type, int cells) {
  return {single_cell(backend, value, type).storage, broadcast(list_of(1), list_of(cells))};
}

void Builtins::require_zero(const Array& list, const Problem& refusal) {
  const Operand operand(list);
  runtime::Request request;
  runtime::Form& form =
      prepare({"function (list) { if (list[0] !== 0) this.refuse(list[0]); }", CellType::Float},
              {&operand, 1}, 1, request);
  runtime::Argument output;
  runtime::launch_watched(form, nullptr, request, {&output, 1}, pending, &refusal);
  if (backend.non_blocking() == nullptr) pending.complete_all();
}

Array Builtins::flatten(const Array& array) {
  const View& view = array.view;
  if (is_contiguous(view)) return {array.storage, list_of(view.cells(), view.offset)};
  Operand operand(Array{array.storage, coalesce(view)});
  operand.input.layout.strides = {};  // so that no stride of 1 is compiled in
  return copy_of(std::move(operand), array.type());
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
    operands.emplace_back(layout.shape[axis]);
    cells *= layout.shape[axis];
  }
  return run(flatten_source(layout.rank), operands, type, cells, converts);
}

}  // namespace lockstep::arrays
