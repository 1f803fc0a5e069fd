#include "runtime/backend.h"

namespace lockstep::runtime {

std::shared_ptr<Executable> Backend::load(const compile::Routine& routine) {
  std::erase_if(executables_, [](const Loaded& known) { return known.executable.expired(); });
  const size_t hash = std::hash<std::string>{}(routine.code);
  for (const Loaded& known : executables_) {
    if (known.hash == hash && known.executable.lock()->code == routine.code) return known.executable.lock();
  }
  auto executable = make_executable(routine);
  executables_.push_back({hash, executable});
  return executable;
}

void Visit::go_to(Backend& backend) {
  if (backend_ == &backend) return backend.focus();
  end();
  backend_ = &backend;
  if (backend.visits_++ == 0) backend.enter();
}

void Visit::end() {
  Backend* const left = std::exchange(backend_, nullptr);
  if (left != nullptr && --left->visits_ == 0) left->leave();
}

}  // namespace lockstep::runtime
