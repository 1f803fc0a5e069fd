#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lower/lower.h"
#include "runtime/faults.h"
#include "runtime/specialiser.h"

namespace lockstep::runtime {

/// Runs `action`, and gives the error that it throws its place in `program`.
template <typename Action>
auto located(const lower::Program& program, const Action& action) {
  try {
    return action();
  } catch (Problem& problem) {
    lower::locate(program, problem);
    throw;
  }
}

/// A user's kernel on one backend, with the forms compiled for it so far. A member that throws leaves the
/// kernel as it was. Those that take a Request need a Visit, and every storage to be one that it
/// `can_read`.
class Kernel {
 public:
  static constexpr size_t kMaxForms = 32;

  /// `reference` is the CPU, for `verify`. Both backends must outlive the kernel.
  Kernel(lower::Program program, const Settings& settings, Backend& backend, Backend& reference);

  [[nodiscard]] Backend& backend() const { return backend_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const lower::Parameters& parameters() const { return parameters_; }
  [[nodiscard]] int constant_count() const { return static_cast<int>(constant_names_.size()); }
  [[nodiscard]] int output_count() const { return 1 + static_cast<int>(program_->mapped.size()); }

  /// Whether it takes `array` as it is. Any other must be `moved_to` it.
  [[nodiscard]] bool can_read(const Storage& array) const;

  /// Names the constants that end each request.
  void set_constants(std::vector<std::string> names);

  /// `Math.random` has a seed for each call, and these follow from one that the user may give.
  void seed_random(uint64_t seed) { random_state_ = seed; }
  Seed next_seed();

  /// Queues the call, and gives each of `outputs` a new storage. `pending` gains its checks. What it
  /// returns is the code that ran, and is good until the next call.
  const compile::Compiled& submit(Request& request, std::span<Argument> outputs, Pending& pending);

  /// Compiles what `submit` would run. Finishing `pending` waits for the backend's own compiler.
  void prepare(const Request& request, Pending& pending);

  /// As in runtime/placement.h, of a kernel on the CPU.
  bool repays_trip(const Request& request, int threads);

  /// The same code, compiled afresh with its IR.
  compile::Compiled explain(const Request& request);

  /// Compiles for `target` with no regard to earlier calls: width 1, fixed sizes and any scalars.
  compile::Compiled compile_standalone(const Request& request, const ir::Target& target);

  /// As `lower::cap_loops`.
  std::optional<lower::Program> with_capped_loops(const Request& request);

  /// The first and the second half of finding a form, for one that is compiled together with other kernels.
  /// `check` lays out the caller's arrays, and throws if the call is malformed.
  void check(const Request& request) const;
  ir::Function specialise(const Request& request) {
    return lower_for(request, signature_for(request, specialiser_));
  }

 private:
  const FormRef& form_for(const Request& request);
  [[nodiscard]] ir::Function lower_for(const Request& request, ir::Signature signature) const;
  FormRef make_form(const Request& request, Specialiser& specialiser);
  ir::Signature signature_for(const Request& request, Specialiser& specialiser) const;

  /// An argument's parameter name, or a constant's own.
  [[nodiscard]] const std::string& name_of(size_t input, const Request& request) const;

  ProgramRef program_;
  lower::Parameters parameters_;
  Settings settings_;
  Backend& backend_;
  Backend& reference_;
  Specialiser specialiser_;
  std::vector<std::string> constant_names_;
  std::vector<FormRef> forms_;  ///< the latest to be used comes first
  uint64_t random_state_ = 0;
};

using KernelRef = std::shared_ptr<Kernel>;

}  // namespace lockstep::runtime
