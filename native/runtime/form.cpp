#include "runtime/form.h"

#include <algorithm>

namespace lockstep::runtime {
namespace {

Element element_of_output(const compile::Output& output, const compile::Options& options) {
  if (output.format == ir::Format::Unorm8) return Element::Pixel;
  return options.purpose == compile::Purpose::Values ? element_of(options.cell_type) : Element::Float;
}

}  // namespace

Element element_of(compile::CellType type) {
  switch (type) {
    case compile::CellType::Int: return Element::Int32;
    case compile::CellType::Uint: return Element::Uint32;
    case compile::CellType::Float: break;
  }
  return Element::Float;
}

compile::Options options_for(const Settings& settings, const Backend::Traits& traits) {
  return {.cell_type = settings.cell_type,
          .float_bytes = traits.target.is_gl() && (settings.float_bytes || !traits.draws_floats),
          .widen = settings.widen};
}

Form::Form(const lower::Program& program, ir::Signature signature, const compile::Options& options,
           Backend& backend)
    : program_(program),
      backend_(backend),
      signature_(std::move(signature)),
      options_(options),
      compiled_(compile()) {
  // The possible fault may be only a cut loop, which a probe can rule out.
  if (!compiled_.may_fault || !backend.traits().target.cuts_loops) return;
  backend.probe_loops();
  if (!backend.traits().target.cuts_loops) compiled_ = compile();
}

compile::Compiled Form::compile() const {
  return compile::compile(program_, signature_, backend_.traits().target, options_);
}

bool Form::covers(const ir::Grid& grid) {
  if (!signature_.grid.dynamic) return true;
  return std::ranges::equal(
      compiled_.outputs, output_types(grid),
      [](const auto& output, const ArrayType& type) { return output.wrapped == type.layout.is_wrapped(); });
}

const std::vector<ArrayType>& Form::output_types(const ir::Grid& grid) {
  if (grid.size == laid_out_size_) return output_types_;
  laid_out_size_ = {};  // in case a layout throws
  output_types_.clear();
  for (const compile::Output& output : compiled_.outputs) {
    output_types_.push_back({compile::layout_of(output, grid, backend_.traits().target),
                             output.components > 1, element_of_output(output, options_)});
  }
  laid_out_size_ = grid.size;
  return output_types_;
}

const std::vector<std::shared_ptr<Executable>>& Form::executables() {
  while (executables_.size() < compiled_.passes.size()) {
    executables_.push_back(backend_.load(compiled_.passes[executables_.size()]));
  }
  return executables_;
}

Form& Form::status_form(compile::Purpose purpose, const ir::Grid& grid) {
  std::unique_ptr<Form>& form = purpose == compile::Purpose::FaultSite ? fault_site_ : fault_detail_;
  // A status is one number a cell, so it may wrap at another size than the values do.
  if (!form || !form->covers(grid)) {
    ir::Signature signature = signature_;
    signature.grid.size = grid.size;
    compile::Options options = options_;
    options.purpose = purpose;
    form = std::make_unique<Form>(program_, std::move(signature), options, backend_);
  }
  return *form;
}

}  // namespace lockstep::runtime
