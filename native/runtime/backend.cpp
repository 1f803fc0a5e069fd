#include "runtime/backend.h"

#include "syntax/diagnostic.h"

namespace lockstep::runtime {

void require_contents(const Buffer& buffer) {
  const Buffer::Loss loss = buffer.loss();
  if (loss == Buffer::Loss::None) return;
  throw syntax::Diagnostic{
      .message = loss == Buffer::Loss::Context
                     ? "The texture's data lived only on the GPU, and was lost with the WebGL context"
                     : "The texture's data cannot be trusted: the GPU's driver refused a draw or an upload",
      .hint = "run the kernel that made it again"};
}

std::shared_ptr<Executable> Backend::load(const compile::Pass& pass) {
  std::erase_if(executables_, [](const Loaded& known) { return known.executable.expired(); });
  const size_t hash = std::hash<std::string>{}(pass.code);
  for (const Loaded& known : executables_) {
    if (known.hash == hash && known.executable.lock()->code == pass.code) return known.executable.lock();
  }
  auto executable = make_executable(pass);
  executables_.push_back({hash, executable});
  return executable;
}

}  // namespace lockstep::runtime
