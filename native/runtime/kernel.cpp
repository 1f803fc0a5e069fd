#include "runtime/kernel.h"

#include <algorithm>

#include "runtime/faults.h"
#include "runtime/verify.h"

namespace lockstep::runtime {
namespace {

/// Lends a kernel's bindings to one call, and takes back all but the uploaded constants.
class BindingsInUse {
 public:
  BindingsInUse(std::vector<Binding>& bindings, const Request& request)
      : bindings_(bindings), request_(request) {
    // Parameters with defaults let the count vary. The constants stay at the end.
    while (bindings.size() < request.inputs.size()) bindings.emplace(bindings.begin());
    while (bindings.size() > request.inputs.size()) bindings.erase(bindings.begin());
  }
  BindingsInUse(const BindingsInUse&) = delete;
  BindingsInUse& operator=(const BindingsInUse&) = delete;

  ~BindingsInUse() {
    for (size_t i = 0; i < bindings_.size(); ++i) {
      const bool is_constant = static_cast<int>(i) >= request_.argument_count;
      if (!is_constant || !request_.inputs[i].is_host_array()) bindings_[i] = {};
    }
  }

 private:
  std::vector<Binding>& bindings_;
  const Request& request_;
};

/// Callers match these two messages whole.
void check_count(int given, const lower::Parameters& parameters) {
  if (given < parameters.required) throw syntax::Diagnostic{"not enough arguments for kernel"};
  if (given > static_cast<int>(parameters.names.size()))
    throw syntax::Diagnostic{"too many arguments for kernel"};
}

}  // namespace

Kernel::Kernel(lower::Program program, const Settings& settings, const Platform& platform)
    : program_(std::move(program)),
      parameters_(lower::parameters_of(program_)),
      settings_(settings),
      platform_(platform),
      specialiser_(settings, platform.backend.traits().target) {}

void Kernel::set_constants(std::vector<std::string> names) {
  if (names != constant_names_) forms_.clear();
  constant_names_ = std::move(names);
  bindings_.clear();
}

std::vector<BufferRef> Kernel::run(Request& request, BufferRef* status) {
  if (request.to_host) platform_.backend.check_work();
  check(request);
  Form& form = form_for(request);
  const BindingsInUse in_use(bindings_, request);
  Call call(platform_.backend, platform_.host, request, bindings_, next_seed());
  if (form.compiled().may_fault) {
    if (status != nullptr) {
      *status = run_status(call, form);
    } else {
      check_faults(call, form);
    }
  }
  std::vector<BufferRef> outputs = call.run(form);
  if (settings_.verify && !form.is_verified && form.compiled().matches_cpu) {
    verify(program_, settings_, call, form, outputs, platform_.reference);
    form.is_verified = true;
  }
  return outputs;
}

Form& Kernel::build(Request& request) {
  check(request);
  Form& form = form_for(request);
  form.executables();
  return form;
}

compile::Compiled Kernel::explain(Request& request) {
  check(request);
  const ir::Signature& signature = form_for(request).signature();
  const Backend::Traits& traits = platform_.backend.traits();
  compile::Options options = options_for(settings_, traits);
  options.explain = true;
  return compile::compile(program_, signature, traits.target, options);
}

std::unique_ptr<Form> Kernel::standalone_form(Request& request, Backend& backend) {
  check(request);
  Settings settings = settings_;
  settings.widen = settings.dynamic_arguments = settings.dynamic_output = settings.check_bounds = false;
  Specialiser specialiser(settings, backend.traits().target);
  specialiser.assume_nothing();
  return std::make_unique<Form>(program_, signature_for(request, specialiser),
                                options_for(settings, backend.traits()), backend);
}

const std::string& Kernel::name_of(size_t input, const Request& request) const {
  const auto arguments = static_cast<size_t>(request.argument_count);
  return input < arguments ? parameters_.names[input] : constant_names_[input - arguments];
}

void Kernel::check(Request& request) const {
  check_count(request.argument_count, parameters_);
  if (settings_.graphical && request.grid.rank != 2) {
    throw syntax::Diagnostic{"Output must have 2 dimensions on graphical mode"};
  }
  const Backend::Traits& traits = platform_.backend.traits();
  const bool float_bytes = options_for(settings_, traits).float_bytes;
  for (size_t i = 0; i < request.inputs.size(); ++i) {
    Argument& input = request.inputs[i];
    try {
      if (input.is_host_array()) {
        input.type = array_type(input.type.element, input.shape(), input.type.vector_cells, traits.target,
                                float_bytes);
        if (!traits.target.is_gl()) stagger_rows(input.type);
      } else if (input.buffer) {
        require_contents(*input.buffer);
      }
      if (input.is_array()) compile::check_addressable(input.type.layout, traits.target);
    } catch (syntax::Diagnostic& problem) {
      const char* role = static_cast<int>(i) < request.argument_count ? "Argument '" : "Constant '";
      problem.message = role + name_of(i, request) + "': " + problem.message;
      throw;
    }
  }
}

Form& Kernel::form_for(const Request& request) {
  auto found = std::ranges::find_if(forms_, [&](const std::unique_ptr<Form>& form) {
    return fits(form->signature(), request) && form->covers(request.grid);
  });
  if (found == forms_.end()) {
    Specialiser specialiser = specialiser_;  // a call that is refused must teach it nothing
    auto form = std::make_unique<Form>(program_, signature_for(request, specialiser),
                                       options_for(settings_, platform_.backend.traits()), platform_.backend);
    specialiser_ = std::move(specialiser);
    if (forms_.size() == kMaxForms) forms_.pop_back();
    found = forms_.insert(forms_.begin(), std::move(form));
  }
  std::rotate(forms_.begin(), found, found + 1);
  return *forms_.front();
}

ir::Signature Kernel::signature_for(const Request& request, Specialiser& specialiser) const {
  ir::Signature signature = specialiser.specialise(request);
  for (size_t i = 0; i < signature.inputs.size(); ++i) {
    ir::Input& input = signature.inputs[i];
    if (static_cast<int>(i) >= request.argument_count) input.constant_name = name_of(i, request);
    if (input.kind == ir::Input::Kind::Unusable)
      input.description = platform_.host.describe(request.inputs[i].host);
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
