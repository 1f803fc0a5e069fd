#include "runtime/kernel.h"

#include <algorithm>

#include "analysis/divisors.h"
#include "compile/slow_paths.h"
#include "lower/cap_loops.h"
#include "passes/address_buffers.h"
#include "runtime/lost_digits.h"
#include "runtime/placement.h"
#include "runtime/verify.h"

namespace lockstep::runtime {
namespace {

/// Each class of divisor costs a compile, which a small job would not repay.
constexpr double kCellsWorthDivisorForms = 4096;
constexpr size_t kMostDivisorForms = 12;

/// Callers match the start of these two messages.
void check_count(int given, const lower::Parameters& parameters) {
  if (given < parameters.required)
    throw CallError{{"not enough arguments for kernel: '" + parameters.names[given] + "' is missing"}};
  if (given > static_cast<int>(parameters.names.size())) throw CallError{{"too many arguments for kernel"}};
}

int count_bindings(const compile::Compiled& compiled) {
  int64_t most = 0;
  for (const compile::Routine& routine : compiled.routines) {
    const auto buffers = std::ranges::count(routine.inputs, compile::InputUse::Buffer);
    most = std::max<int64_t>(most, buffers + std::ssize(routine.outputs) + (routine.reports_faults ? 1 : 0));
  }
  return static_cast<int>(most);
}

/// Waits for a backend to compile a form.
class Loading final : public Completion {
 public:
  explicit Loading(FormRef form) : form_(std::move(form)) { form_->executables(); }

  bool start(Visit& visit) override {
    visit.go_to(form_->backend());
    bool is_under_way = false;
    for (const auto& executable : form_->executables()) is_under_way |= executable->promise_ready();
    return is_under_way;
  }

  void complete(Pending& pending) override {
    pending.visit.go_to(form_->backend());
    for (const auto& executable : form_->executables()) executable->wait();
  }

 private:
  FormRef form_;
};

}  // namespace

Kernel::Kernel(lower::Program program, const Settings& settings, Backend& backend, Backend& reference)
    : program_(std::make_shared<lower::Program>(std::move(program))),
      parameters_(located(*program_, [&] { return lower::parameters_of(*program_); })),
      settings_(settings),
      backend_(backend),
      reference_(reference),
      specialiser_(settings, backend.target()) {}

bool Kernel::can_read(const Storage& array) const {
  if (array.backend() != &backend_) return array.backend() == nullptr;
  const ArrayType& type = array.type();
  if (!settings_.is_double()) return type.layout.format != ir::Format::Float64;
  // A pipeline's argument may have been rounded for an earlier step.
  return type.layout.format != ir::Format::Float32 || type.element == ir::Element::Float32;
}

void Kernel::set_constants(std::vector<std::string> names) {
  if (names != constant_names_) forms_.clear();
  constant_names_ = std::move(names);
}

const compile::Compiled& Kernel::submit(Request& request, std::span<Argument> outputs, Pending& pending) {
  if (request.to_host) backend_.check_work();
  located(*program_, [&] {
    const FormRef& form = form_for(request);
    if (!settings_.is_double())
      look_for_lost_digits(form->compiled(), request, backend_, settings_.check_precision);
    request.seed = next_seed();
    launch_watched(*form, program_, request, outputs, pending);
    if (settings_.verify && !form->is_verified && form->compiled().matches_cpu)
      verify(form, *program_, settings_, request, outputs, reference_, pending);
  });
  return forms_.front()->compiled();
}

void Kernel::prepare(const Request& request, Pending& pending) {
  located(*program_, [&] {
    const FormRef& form = form_for(request);
    pending.add(std::make_unique<Loading>(form));
    if (form->needs_status_form()) pending.add(std::make_unique<Loading>(form->status_form(request.grid)));
  });
}

bool Kernel::repays_trip(const Request& request, int threads) {
  return located(*program_, [&] {
    return runtime::repays_trip(form_for(request)->compiled(), request, settings_.fold != ir::Fold::None,
                                threads);
  });
}

compile::Compiled Kernel::explain(const Request& request) {
  compile::Options options = options_for(settings_);
  options.explain = true;
  return located(*program_, [&] {
    const ir::Function lowered = lower::lower(*program_, form_for(request)->signature());
    compile::Compiled compiled = compile::compile(lowered, backend_.target(), options);
    if (compiled.sweep) return compiled;  // its schedule has said what holds it up
    for (Problem& problem : compile::find_slow_paths(lowered, backend_.target(), options)) {
      lower::locate(*program_, problem);
      compiled.routines.back().notes.push_back("slow: " + describe(problem));
    }
    return compiled;
  });
}

compile::Compiled Kernel::compile_standalone(const Request& request, const ir::Target& target) {
  check(request);
  Settings settings = settings_;
  settings.widen = settings.check_bounds = false;
  Specialiser specialiser = Specialiser::narrowest(settings, target);
  specialiser.assume_nothing();
  compile::Options options = options_for(settings);
  options.purpose = compile::Purpose::Unchecked;
  return located(*program_, [&] {
    return compile::compile(lower::lower(*program_, signature_for(request, specialiser)), target, options);
  });
}

std::optional<lower::Program> Kernel::with_capped_loops(const Request& request) {
  check(request);
  Specialiser specialiser = Specialiser::narrowest(settings_, backend_.target());
  return located(*program_, [&] { return lower::cap_loops(*program_, signature_for(request, specialiser)); });
}

const std::string& Kernel::name_of(size_t input, const Request& request) const {
  const auto arguments = static_cast<size_t>(request.argument_count);
  return input < arguments ? parameters_.names[input] : constant_names_[input - arguments];
}

void Kernel::check(const Request& request) const {
  check_count(request.argument_count, parameters_);
  if (settings_.graphical && request.grid.rank != 2) {
    throw CallError{{"Output must have 2 dimensions on graphical mode"}};
  }
  for (size_t i = 0; i < request.inputs.size(); ++i) {
    const Argument& input = request[i];
    if (!input.is_array()) continue;
    try {
      input.storage->settle_on(backend_, settings_.precision);
      input.storage->require_contents();
      compile::check_addressable(input.type().layout, input.type().texture, backend_.target());
    } catch (Problem& problem) {
      problem.message = request.role_of(i) + (" '" + name_of(i, request) + "': " + problem.message);
      throw;
    }
  }
}

const FormRef& Kernel::form_for(const Request& request) {
  check(request);
  auto found = std::ranges::find_if(forms_, [&](const FormRef& form) { return form->fits(request); });
  if (found == forms_.end()) {
    Specialiser specialiser = specialiser_;  // a call that is refused must teach it nothing
    FormRef form = make_form(request, specialiser);
    specialiser_ = std::move(specialiser);
    if (forms_.size() == kMaxForms) forms_.pop_back();
    found = forms_.insert(forms_.begin(), std::move(form));
  }
  if (found != forms_.begin()) std::rotate(forms_.begin(), found, found + 1);
  return forms_.front();
}

ir::Function Kernel::lower_for(const Request& request, ir::Signature signature) const {
  ir::Function lowered = lower::lower(*program_, signature);
  for (Problem& warning : std::exchange(lowered.warnings, {})) {
    lower::locate(*program_, warning);
    backend_.host.warn(warning);
  }
  const auto& [width, height, depth] = request.grid.size;
  if (1.0 * width * height * depth < kCellsWorthDivisorForms || forms_.size() >= kMostDivisorForms)
    return lowered;
  bool is_narrower = false;
  for (const int input : analysis::find_divisors(lowered)) {
    if (input < request.argument_count)
      is_narrower |= Specialiser::narrow_divisor(signature.inputs[input], request[input].value);
  }
  if (is_narrower) lowered = lower::lower(*program_, signature);
  return lowered;
}

// A general form only spares compiles, so it must never refuse what a first call would have run.
FormRef Kernel::make_form(const Request& request, Specialiser& specialiser) {
  const auto form_of = [&](const ir::Signature& signature) {
    return std::make_shared<Form>(lower_for(request, signature), options_for(settings_), backend_);
  };
  const auto special_signature = [&] {
    Specialiser narrowest = Specialiser::narrowest(settings_, backend_.target());
    return signature_for(request, narrowest);
  };
  const ir::Signature general = signature_for(request, specialiser);
  FormRef form;
  try {
    form = form_of(general);
  } catch (const DeviceError&) {
    throw;
  } catch (const Problem&) {
    if (special_signature() == general) throw;
    return form_of(special_signature());
  }

  // A WebGPU device refuses too many buffers only when they are bound. Small arrays of a fixed size need
  // none.
  const int bindings = count_bindings(form->compiled());
  if (!backend_.target().dialect().has_atomics || bindings <= passes::kSureBindings ||
      special_signature() == general)
    return form;
  const FormRef special = form_of(special_signature());
  return count_bindings(special->compiled()) < bindings ? special : form;
}

ir::Signature Kernel::signature_for(const Request& request, Specialiser& specialiser) const {
  ir::Signature signature = specialiser.specialise(request);
  for (size_t i = 0; i < signature.inputs.size(); ++i) {
    ir::Input& input = signature.inputs[i];
    if (static_cast<int>(i) >= request.argument_count) input.constant_name = name_of(i, request);
    if (input.kind == ir::Input::Kind::Unusable)
      input.description = backend_.host.describe(static_cast<HostValue>(request[i].value));
  }
  return signature;
}

/// SplitMix64 (Steele, Lea and Flood), so that neighbouring seeds give unrelated calls.
Seed Kernel::next_seed() {
  uint64_t bits = random_state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  bits ^= bits >> 31;
  constexpr uint64_t kWord = (1 << 24) - 1;
  return {static_cast<int>(bits & kWord), static_cast<int>((bits >> 24) & kWord)};
}

}  // namespace lockstep::runtime
