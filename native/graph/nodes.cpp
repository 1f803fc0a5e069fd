#include "graph/nodes.h"

#include "arrays/accumulate.h"
#include "arrays/lost_digits.h"
#include "arrays/place.h"
#include "arrays/scatter.h"
#include "arrays/totals.h"
#include "arrays/transfer.h"
#include "base/errors.h"
#include "runtime/confirmation.h"
#include "runtime/lost_digits.h"

namespace lockstep::graph {
namespace {

using arrays::Array;
using runtime::Argument;

void check_cells(const Write& write, const runtime::ArrayType& values, const arrays::View& target) {
  const int wanted = write.has_vectors ? target.shape[target.rank - 1] : 1;
  const int given = values.vector_cells ? values.layout.shape[values.layout.rank - 1] : 1;
  if (given == wanted && values.vector_cells == write.has_vectors) return;
  if (!write.has_vectors) {
    throw CallError{{.message = "A kernel that writes into an array must return a number, not a vector",
                     .hint = "with into(array, { vectors: true }), a vector fills the array's last axis"}};
  }
  throw CallError{{.message = "The kernel's cells have " + std::to_string(given) + " of the " +
                              std::to_string(wanted) + " numbers along the last axis of the shape " +
                              shape_text(target),
                   .hint = "with vectors: true a cell is a vector of 2 to 4, and fills that axis",
                   .is_range_error = true}};
}

void check_source(const Argument& source, const arrays::View& shape) {
  if (!source.is_array()) throw CallError{{"A device array can be written only from an array"}};
  const arrays::View given = Array::of(source).view;
  if (given.rank == 1 ? given.shape[0] == shape.cells()
                      : given.rank == shape.rank && given.shape == shape.shape)
    return;
  throw CallError{
      {.message = "Data of shape " + shape_text(given) + " does not fit the shape " + shape_text(shape),
       .is_range_error = true}};
}

/// One node's turn.
class NodeSubmitter {
 public:
  NodeSubmitter(std::span<const Argument*> operands, std::span<Argument> outputs, bool to_host,
                runtime::Pending& pending)
      : operands_(operands), outputs_(outputs), to_host_(to_host), pending_(pending) {}

  void operator()(Call& call) { run(call, outputs_, to_host_ && !pending_.is_awaited); }

  void operator()(Total& total) {
    Argument cells;
    const compile::Compiled& compiled = run(total.call, {&cells, 1}, false);
    arrays::total_cells(*total.forms, cells, compiled, total.call.grid, total.call.kernel->settings().fold,
                        pending_);
  }

  void operator()(Write& write) {
    const Argument& values = *operands_[0];
    const Array target = Array::of(*operands_[1]);
    runtime::Backend& backend = write.forms->backend;
    outputs_[0] = target.argument();
    if (!write.fills) check_cells(write, values.type(), target.view);
    if (backend.non_blocking() == nullptr) pending_.complete_all();
    if (target.view.cells() == 0) return;
    if (write.fills) return fill(write, values, target);
    if (operands_.size() == 2) return arrays::place(*write.forms, values, target, pending_);
    arrays::Builtins builtins(*write.forms, pending_);
    if (write.combine == runtime::Combine::Replace)
      return arrays::scatter(*values.storage, target, operands_.subspan(2), pending_);
    arrays::accumulate(builtins, builtins.copy_of(arrays::Operand::like(values), target.type()), target,
                       operands_.subspan(2), write.combine, write.checks_precision);
  }

  void operator()(Convert& convert) { outputs_[0] = converted(convert).argument(); }

  void operator()(Derive& derive) {
    arrays::Builtins builtins(*derive.forms, pending_);
    std::vector<Array> arrays;
    for (const Argument* operand : operands_) arrays.push_back(Array::of(*operand));
    arrays = arrays::derive(builtins, derive.derivation, arrays);
    for (size_t i = 0; i < arrays.size(); ++i) outputs_[i] = arrays[i].argument();
  }

  void operator()(Reduce& reduce) {
    arrays::Builtins builtins(*reduce.forms, pending_);
    arrays::reduce_to_numbers(builtins, Array::of(*operands_[0]), reduce.reduction);
  }

  void operator()(Keep& /*keep*/) {
    const Argument& array = *operands_[0];
    pending_.visit.go_to(*array.storage->backend());
    array.storage->reserve();  // so that a lack of memory is met now
    runtime::confirm(*array.storage->backend(), pending_);
    pending_.results.push_back({array.type(), array.storage});
  }

  void operator()(Download& download) {
    runtime::Storage& storage = *operands_[0]->storage;
    pending_.visit.go_to(*storage.backend());
    runtime::Result& result = pending_.results.emplace_back();
    result.type = storage.type();
    result.ticket = runtime::Ticket(storage, download.spare);
  }

  void operator()(Read& read) {
    arrays::read(Array::of(*operands_[0]), std::move(read.destination), pending_);
  }

 private:
  void fill(const Write& write, const Argument& number, const Array& target) {
    arrays::BuiltinForms& forms = *write.forms;
    if (number.kind != ir::Input::Kind::Number && number.kind != ir::Input::Kind::Boolean)
      throw CallError{{"A device array can be filled only with a number"}};
    if (write.checks_precision && target.type() == arrays::CellType::Float)
      runtime::require_digits_kept(number.value, "The value");
    const Array cell = arrays::single_cell(forms.backend, number.value, target.type());
    arrays::place(forms, Array{cell.storage, broadcast(cell.view, target.view)}.argument(), target, pending_);
  }

  Array converted(const Convert& convert) {
    runtime::Backend& backend = convert.forms->backend;
    const auto& [type, shape] = convert.result;
    if (!convert.is_mapped) check_source(*operands_[0], shape);
    runtime::Storage& storage = *operands_[0]->storage;
    const bool checks_digits = convert.checks_precision && type == arrays::CellType::Float;
    if (storage.is_argument()) {
      if (checks_digits) runtime::require_digits_kept(storage, backend.host, "The data of a device array");
      return arrays::from_host(backend, storage, type, shape);
    }
    bring_operands_to(backend, nullptr);
    const Argument& source = *operands_[0];
    arrays::Builtins builtins(*convert.forms, pending_);
    if (shape.cells() == 0) return arrays::allocate(backend, type, shape);
    if (checks_digits) arrays::require_digits_kept(builtins, source);
    if (!convert.is_mapped) return builtins.convert(arrays::Operand::like(source), type, shape);
    if (source.type().vector_cells)
      throw CallError{{"The function of map must return a number, not a vector"}};
    const bool is_a_list = builtins.has_procedures() && is_contiguous(Array::of(source).view) &&
                           shape.cells() >= arrays::kMinStorageLength;
    if (!is_a_list) return {builtins.copy_of(arrays::Operand::like(source), type).storage, shape};
    const runtime::ArrayType list = arrays::storage_type(type, shape.cells(), backend.target());
    return {std::make_shared<runtime::Storage>(backend, list, source.storage->buffer()), shape};
  }

  const compile::Compiled& run(Call& call, std::span<Argument> outputs, bool to_host) {
    bring_operands_to(call.kernel->backend(), call.kernel.get());
    pending_.visit.go_to(call.kernel->backend());
    runtime::Request request{operands_, call.argument_count, call.grid, to_host};
    return call.kernel->submit(request, outputs, pending_);
  }

  /// An array of another backend, or one that `reader` cannot read, is copied through the host, for the
  /// length of this step.
  void bring_operands_to(runtime::Backend& backend, const runtime::Kernel* reader) {
    for (const Argument*& operand : operands_) {
      runtime::Storage* const storage = operand->storage.get();
      if (storage == nullptr || storage->backend() == nullptr) continue;
      const bool is_here = storage->backend() == &backend;
      if (is_here && (reader == nullptr || reader->can_read(*storage))) continue;
      if (operand->view && !is_here)
        throw CallError{{"A kernel cannot take a device array of another GPU instance"}};
      runtime::HostRef contents;
      if (storage->has_mirror()) {
        contents = runtime::HostRef::borrow(storage->mirror());
      } else {
        pending_.visit.go_to(*storage->backend());
        contents = std::move(runtime::Ticket(*storage).cells(pending_.visit));
      }
      copies_.push_back(std::make_unique<Argument>(
          runtime::moved_to(backend, *operand, std::move(contents),
                            reader != nullptr ? reader->settings().precision : ir::Precision::Single)));
      operand = copies_.back().get();
    }
  }

  std::span<const Argument*> operands_;
  std::span<Argument> outputs_;
  bool to_host_;
  runtime::Pending& pending_;
  std::vector<std::unique_ptr<Argument>> copies_;
};

}  // namespace

int count_outputs(const Node& node) {
  if (const auto* call = std::get_if<Call>(&node)) return call->kernel->output_count();
  if (const auto* derive = std::get_if<Derive>(&node))
    return static_cast<int>(derive->derivation.results.size());
  return std::holds_alternative<Write>(node) || std::holds_alternative<Convert>(node) ? 1 : 0;
}

void submit(Node& node, std::span<const Argument*> operands, std::span<Argument> outputs, bool to_host,
            runtime::Pending& pending) {
  std::visit(NodeSubmitter(operands, outputs, to_host, pending), node);
}

}  // namespace lockstep::graph
