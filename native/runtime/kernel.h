#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lower/lower.h"
#include "runtime/call.h"
#include "runtime/specialiser.h"

namespace lockstep::runtime {

/// What a kernel runs on. All of it must outlive the kernel.
struct Platform {
  Backend& backend;
  Backend& reference;  ///< the CPU, for `verify`
  Host& host;
};

/// A user's kernel on one backend, with the forms compiled for it so far. Members throw a Diagnostic, and
/// then leave the kernel as it was. Each completes the layouts of the host arrays in its `request`.
class Kernel {
 public:
  static constexpr size_t kMaxForms = 32;

  Kernel(lower::Program program, const Settings& settings, const Platform& platform);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  ~Kernel() = default;

  [[nodiscard]] const lower::Program& program() const { return program_; }
  [[nodiscard]] const lower::Parameters& parameters() const { return parameters_; }
  [[nodiscard]] int constant_count() const { return static_cast<int>(constant_names_.size()); }

  /// Names the constants that end each request, and forgets the uploads of the old ones.
  void set_constants(std::vector<std::string> names);

  void seed_random(uint64_t seed) { random_state_ = seed; }

  /// Gives each output in a new buffer. With `status`, a possible fault is not waited for: the caller gets
  /// the buffer of `run_status`, or null if there can be no fault.
  std::vector<BufferRef> run(Request& request, BufferRef* status = nullptr);

  /// The form that `run` would use, loaded.
  Form& build(Request& request);

  /// The form of the last call that was not refused. There must have been one.
  [[nodiscard]] const Form& latest_form() const { return *forms_.front(); }

  /// The form of `build`, compiled afresh with its IR.
  compile::Compiled explain(Request& request);

  /// A form for use without the runtime, on a stand-in for the backend: width 1, fixed sizes, any scalars.
  std::unique_ptr<Form> standalone_form(Request& request, Backend& backend);

  /// An argument's parameter name, or a constant's own.
  [[nodiscard]] const std::string& name_of(size_t input, const Request& request) const;

 private:
  void check(Request& request) const;
  Form& form_for(const Request& request);
  ir::Signature signature_for(const Request& request, Specialiser& specialiser) const;
  Seed next_seed();

  lower::Program program_;
  lower::Parameters parameters_;
  Settings settings_;
  Platform platform_;
  Specialiser specialiser_;
  std::vector<std::string> constant_names_;
  std::vector<std::unique_ptr<Form>> forms_;  ///< the latest to be used comes first
  std::vector<Binding> bindings_;             ///< between calls, only those of constant host arrays are set
  uint64_t random_state_ = 0;
};

}  // namespace lockstep::runtime
