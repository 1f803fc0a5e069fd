#include "runtime/backend.h"

#include "syntax/diagnostic.h"

namespace lockstep::runtime {

void require_contents(const Buffer& buffer) {
  if (!buffer.is_lost()) return;
  throw syntax::Diagnostic{
      .message = "The texture's data lived only on the GPU, and was lost with the WebGL context",
      .hint = "run the kernel that made it again"};
}

std::shared_ptr<Executable> Backend::load(const compile::Pass& pass) {
  std::erase_if(executables_, [](const auto& known) { return known.expired(); });
  for (const auto& known : executables_) {
    if (auto executable = known.lock(); executable->code == pass.code) return executable;
  }
  auto executable = make_executable(pass);
  executables_.push_back(executable);
  return executable;
}

}  // namespace lockstep::runtime
