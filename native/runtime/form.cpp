#include "runtime/form.h"

#include <algorithm>

#include "runtime/fits.h"

namespace lockstep::runtime {

std::vector<ArrayType> types_of_outputs(const compile::Compiled& compiled, const ir::Grid& grid,
                                        const ir::Target& target) {
  const ir::Grid cells = compile::grid_of_outputs(compiled, grid);
  std::vector<ArrayType> types;
  for (const compile::Output& output : compiled.outputs) {
    types.push_back({compile::layout_of(output, cells), compile::texture_of(output, cells, target),
                     output.element, output.components > 1});
  }
  return types;
}

Form::Form(ir::Function lowered, const compile::Options& options, Backend& backend)
    : backend_(backend),
      revision_(backend.traits().revision),
      signature_(lowered.signature),
      options_(options),
      compiled_(compile::compile(lowered, backend.target(), options)) {
  // The possible fault may be only a cut loop, which a probe can rule out.
  if (compiled_.may_fault && backend.target().cuts_loops) {
    backend.probe_loops();
    if (!backend.target().cuts_loops) compiled_ = compile::compile(lowered, backend.target(), options);
  }
  for (int input = 0; input < std::ssize(compiled_.touches_input); ++input) {
    const bool is_array = signature_.inputs[input].kind == ir::Input::Kind::Array;
    if (is_array && compiled_.touches_input[input] && !compiled_.reads(input))
      unread_arrays_.push_back(input);
  }
  if (compiled_.may_fault && options.purpose == compile::Purpose::Values &&
      !backend.target().dialect().has_atomics)
    lowered_ = std::make_unique<ir::Function>(std::move(lowered));
}

bool Form::fits(const Request& request) {
  return revision_ == backend_.traits().revision && runtime::fits(signature_, request) &&
         meets(compiled_.requirements, request) && covers(request.grid);
}

bool Form::covers(const ir::Grid& grid) {
  if (!signature_.grid.dynamic) return true;
  // The last tile along an axis moves back to end at the edge, so one must fit.
  const auto is_too_large = [&](const compile::Routine& routine) {
    return routine.tile.width > ir::padded(grid.size[0]) || routine.tile.rows > grid.size[1];
  };
  if (!compiled_.sweep && std::ranges::any_of(compiled_.routines, is_too_large)) return false;
  return std::ranges::equal(
      compiled_.outputs, output_types(grid),
      [](const auto& output, const ArrayType& type) { return output.wrapped == type.texture.is_wrapped(); });
}

const std::vector<ArrayType>& Form::output_types(const ir::Grid& grid) {
  if (grid.size != laid_out_size_) output_types_ = types_of_outputs(compiled_, grid, backend_.target());
  laid_out_size_ = grid.size;
  return output_types_;
}

const std::vector<std::shared_ptr<Executable>>& Form::executables() {
  while (executables_.size() < compiled_.routines.size()) {
    executables_.push_back(backend_.load(compiled_.routines[executables_.size()]));
  }
  return executables_;
}

const FormRef& Form::status_form(const ir::Grid& grid) {
  // A status is one number a cell, so it may wrap at another size than the values do.
  if (!status_ || !status_->covers(grid)) {
    lowered_->signature.grid.size = grid.size;
    compile::Options options = options_;
    options.purpose = compile::Purpose::Status;
    status_ = std::make_shared<Form>(*lowered_, options, backend_);
  }
  return status_;
}

}  // namespace lockstep::runtime
