#include "graph/nodes.h"

#include "arrays/place.h"
#include "arrays/scatter.h"
#include "arrays/totals.h"
#include "arrays/transfer.h"
#include "base/errors.h"
#include "runtime/confirmation.h"

namespace lockstep::graph {
namespace {

using arrays::Array;
using runtime::Argument;

/// One node's turn.
class Step {
 public:
  Step(std::span<const Argument*> operands, std::span<Argument> outputs, bool to_host,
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
    if (values.type().vector_cells)
      throw CallError{{"A kernel that writes into an array must return a number, not a vector"}};
    if (write.forms->backend.non_blocking() == nullptr) pending_.complete_all();
    const Array target = Array::of(*operands_[1]);
    if (operands_.size() == 2) {
      arrays::place(*write.forms, values, target, pending_);
    } else {
      pending_.visit.go_to(write.forms->backend);
      arrays::scatter(*values.storage, target, operands_.subspan(2), pending_);
    }
    outputs_[0] = target.argument();
  }

  void operator()(Convert& convert) {
    runtime::Backend& backend = convert.forms->backend;
    if (operands_[0]->storage->is_argument()) {
      outputs_[0] =
          arrays::from_host(backend, *operands_[0]->storage, convert.type, convert.shape).argument();
      return;
    }
    bring_operands_to(backend);
    const Argument& source = *operands_[0];
    arrays::Builtins builtins(*convert.forms, pending_);
    auto operand =
        arrays::Operand::of(source.view ? Array::of(source).argument() : Argument::of(source.storage));
    outputs_[0] = builtins.convert(std::move(operand), convert.type, convert.shape).argument();
  }

  void operator()(Reduce& reduce) {
    arrays::Builtins builtins(*reduce.forms, pending_);
    const Array array = Array::of(*operands_[0]);
    if (reduce.to_numbers) return arrays::reduce_to_numbers(builtins, array, reduce.reduction);
    const std::vector<Array> results = arrays::reduce(builtins, array, reduce.reduction, reduce.axis);
    for (size_t i = 0; i < results.size(); ++i) outputs_[i] = results[i].argument();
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
  const compile::Compiled& run(Call& call, std::span<Argument> outputs, bool to_host) {
    bring_operands_to(call.kernel->backend());
    pending_.visit.go_to(call.kernel->backend());
    runtime::Request request{operands_, call.argument_count, call.grid, to_host};
    return call.kernel->submit(request, outputs, pending_);
  }

  /// An array of another backend is copied through the host, for the length of this step.
  void bring_operands_to(runtime::Backend& backend) {
    for (const Argument*& operand : operands_) {
      runtime::Storage* const storage = operand->storage.get();
      if (storage == nullptr || storage->backend() == nullptr || storage->backend() == &backend) continue;
      if (operand->view) throw CallError{{"A kernel cannot take a device array of another GPU instance"}};
      runtime::HostRef contents;
      if (storage->has_mirror()) {
        contents = runtime::HostRef::borrow(storage->mirror());
      } else {
        pending_.visit.go_to(*storage->backend());
        contents = std::move(runtime::Ticket(*storage).cells(pending_.visit));
      }
      copies_.push_back(
          std::make_unique<Argument>(runtime::moved_to(backend, *operand, std::move(contents))));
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
  if (const auto* reduce = std::get_if<Reduce>(&node))
    return reduce->to_numbers ? 0 : arrays::count_outputs(reduce->reduction);
  return std::holds_alternative<Write>(node) || std::holds_alternative<Convert>(node) ? 1 : 0;
}

void submit(Node& node, std::span<const Argument*> operands, std::span<Argument> outputs, bool to_host,
            runtime::Pending& pending) {
  std::visit(Step(operands, outputs, to_host, pending), node);
}

}  // namespace lockstep::graph
