#pragma once

#include <string>
#include <vector>

#include "ir/function.h"

namespace lockstep::wasm {

/// Where the module finds what is not in the IR, in bytes from its *frame*. Each thread has its own.
struct Addresses {
  std::vector<int> params;  ///< the byte address of each of `fn.params`
  int scratch = 0;          ///< room for local arrays
  int scratch_end = 1 << 20;
};

/// The bytes of a module that imports `env.memory` and exports `run`, of four Invocation arguments and
/// the frame's address.
/// `fn` is fully lowered: Int, Float and Bool; memory through MemLoad and MemStore; no yields.
/// Throws a SourceError if the local arrays do not fit.
std::string print(const ir::Function& fn, const Addresses& addresses);

/// The same module, importing a memory that threads share.
std::string for_shared_memory(std::string module);

}  // namespace lockstep::wasm
