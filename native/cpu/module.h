#pragma once

#include <memory>

#include "cpu/memory.h"

namespace lockstep::cpu {

/// A routine as a WebAssembly module.
class Module final : public runtime::Executable, public std::enable_shared_from_this<Module> {
 public:
  Module(const std::string& bytes, const Memory& memory) : Executable(bytes), memory_(memory) {}
  ~Module() override;

  bool promise_ready() override;
  void wait() override;

  /// Its number in library.js. That changes when the memory comes to be shared.
  int handle();

  /// Runs `tiles` on this thread, in order. `cost` is of them all.
  void run(const runtime::Words& params, const runtime::Band& tiles, double cost);

  /// How many times longer than its estimate it has been seen to take. A loop's length is often a guess.
  double slowness = 1;

 private:
  const Memory& memory_;
  int handle_ = 0;
  bool is_for_shared_memory_ = false;
};

}  // namespace lockstep::cpu
