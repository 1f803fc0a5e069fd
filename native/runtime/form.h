#pragma once

#include <memory>
#include <vector>

#include "compile/compile.h"
#include "runtime/backend.h"
#include "runtime/cost_estimates.h"
#include "runtime/settings.h"

namespace lockstep::runtime {

/// What an array of such cells holds.
Element element_of(compile::CellType type);

/// The compiler's options for a kernel's values on a backend.
compile::Options options_for(const Settings& settings, const Backend::Traits& traits);

/// A program compiled for one signature and purpose, on one backend.
class Form {
 public:
  /// Throws a Diagnostic. `program` and `backend` must outlive the form.
  Form(const lower::Program& program, ir::Signature signature, const compile::Options& options,
       Backend& backend);

  [[nodiscard]] const ir::Signature& signature() const { return signature_; }
  [[nodiscard]] const compile::Compiled& compiled() const { return compiled_; }

  /// Whether its code addresses the outputs of `grid`, which fits the signature, as they will be laid out.
  bool covers(const ir::Grid& grid);
  const std::vector<ArrayType>& output_types(const ir::Grid& grid);

  /// One for each pass, loaded on first use.
  const std::vector<std::shared_ptr<Executable>>& executables();

  /// The same kernel with Purpose::FaultSite or FaultDetail, compiled on first use.
  Form& status_form(compile::Purpose purpose, const ir::Grid& grid);

  CostEstimates costs;
  bool is_verified = false;

 private:
  [[nodiscard]] compile::Compiled compile() const;

  const lower::Program& program_;
  Backend& backend_;
  ir::Signature signature_;
  compile::Options options_;
  compile::Compiled compiled_;
  std::vector<std::shared_ptr<Executable>> executables_;
  std::unique_ptr<Form> fault_site_;
  std::unique_ptr<Form> fault_detail_;

  std::array<int, 3> laid_out_size_ = {};
  std::vector<ArrayType> output_types_;
};

}  // namespace lockstep::runtime
