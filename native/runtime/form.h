#pragma once

#include <memory>
#include <vector>

#include "compile/compile.h"
#include "runtime/cost_estimates.h"
#include "runtime/request.h"

namespace lockstep::runtime {

/// A kernel compiled for one signature, on one backend. It serves every call that `fits`.
class Form {
 public:
  /// Throws as `compile::compile` does. `backend` must outlive the form.
  Form(ir::Function lowered, const compile::Options& options, Backend& backend);

  [[nodiscard]] Backend& backend() const { return backend_; }
  [[nodiscard]] const ir::Signature& signature() const { return signature_; }
  [[nodiscard]] const compile::Compiled& compiled() const { return compiled_; }

  /// Whether it gives the values that a form compiled for this very call would.
  bool fits(const Request& request);

  const std::vector<ArrayType>& output_types(const ir::Grid& grid);

  /// One for each routine, loaded on first use.
  const std::vector<std::shared_ptr<Executable>>& executables();

  [[nodiscard]] bool needs_status_form() const { return lowered_ != nullptr; }

  /// The same kernel with Purpose::Status, compiled on first use.
  const std::shared_ptr<Form>& status_form(const ir::Grid& grid);

  /// The arrays that the source touches and no routine reads.
  [[nodiscard]] const std::vector<int>& unread_arrays() const { return unread_arrays_; }

  CostEstimates costs;
  bool is_verified = false;
  Launch launch;  ///< kept from call to call, so that a call allocates none of its lists

 private:
  /// Whether its code addresses the outputs of `grid`, which fits the signature, as they will be laid out.
  bool covers(const ir::Grid& grid);

  Backend& backend_;
  int revision_;  ///< of the backend's traits
  ir::Signature signature_;
  compile::Options options_;
  compile::Compiled compiled_;
  std::vector<int> unread_arrays_;
  std::vector<std::shared_ptr<Executable>> executables_;
  std::unique_ptr<ir::Function> lowered_;  ///< kept only for `status_form`
  std::shared_ptr<Form> status_;

  std::array<int, 3> laid_out_size_ = {};
  std::vector<ArrayType> output_types_;
};

using FormRef = std::shared_ptr<Form>;

/// The type of each output of `compiled` on this grid. Throws a CallError if one cannot fit.
std::vector<ArrayType> types_of_outputs(const compile::Compiled& compiled, const ir::Grid& grid,
                                        const ir::Target& target);

}  // namespace lockstep::runtime
