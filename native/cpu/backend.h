#pragma once

#include "cpu/mover.h"
#include "runtime/heap.h"

namespace lockstep::cpu {

/// Runs routines as WebAssembly modules.
class Backend final : public runtime::Backend {
 public:
  /// There is one, as each memory takes gigabytes of address space and an engine allows few.
  static Backend& shared(runtime::Host& host);

  [[nodiscard]] int last_address() const override { return heap_.end(); }
  runtime::BufferRef allocate(const runtime::ArrayType& type, Contents contents) override;
  void upload(runtime::HostValue array, runtime::Buffer& buffer) override;
  runtime::HostRef download(runtime::Buffer& buffer, runtime::HostValue spare) override;
  runtime::Mover& mover() override { return mover_; }
  void run(runtime::Executable& executable, const runtime::Launch& launch) override;

 private:
  class Block;

  explicit Backend(runtime::Host& host);
  std::shared_ptr<runtime::Executable> make_executable(const compile::Routine& routine) override;

  /// Gives the memory the size that the heap needs, if it can have it.
  bool fit_memory();

  Mover mover_;
  runtime::Heap heap_;
  int pages_ = 0;
};

}  // namespace lockstep::cpu
