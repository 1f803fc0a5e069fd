#pragma once

#include "runtime/backend.h"
#include "runtime/heap.h"

namespace lockstep::cpu {

/// Runs passes as WebAssembly modules.
class Backend final : public runtime::Backend {
 public:
  /// There is one, as each memory takes gigabytes of address space and an engine allows few.
  static Backend& shared();

  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] int last_address() const override { return heap_.end(); }
  runtime::BufferRef allocate(const runtime::ArrayType& type, Contents contents) override;
  void upload(runtime::HostValue array, runtime::Buffer& buffer) override;
  runtime::HostValue download(runtime::Buffer& buffer, Wait wait) override;
  void run(runtime::Executable& executable, const runtime::Launch& launch) override;

 private:
  class Block;

  Backend() = default;
  std::shared_ptr<runtime::Executable> make_executable(const compile::Pass& pass) override;

  /// Gives the memory the size that the heap needs, if it can have it.
  bool fit_memory();

  void enter() override;

  Traits traits_ = {.target = {.is_software = true}, .renderer = "WebAssembly"};
  runtime::Heap heap_;
  int pages_ = 0;
};

}  // namespace lockstep::cpu
