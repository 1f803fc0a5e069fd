#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/kernel.h"

namespace lockstep::runtime {

/// What a function that has no runtime needs, to repeat a call with other values of the same shape.
/// `KernelDescription` in web/src/engine/types.ts explains the fields.
struct Standalone {
  struct Array {
    std::string name;
    std::optional<ArrayType> type;
    int address = 0;
  };

  struct Word {
    ir::Param param;
    double value = 0;  ///< on this call: final, unless `param` is a scalar or a seed
  };

  struct Pass {
    compile::Pass pass;
    std::vector<Word> floats;
    std::vector<Word> ints;
    std::array<int, 2> tiles = {};
  };

  std::vector<Array> inputs;
  std::vector<Array> outputs;
  std::vector<Pass> passes;
  int memory_pages = 0;
};

/// `traits` are those of the kernel's backend. The plan asks for no draw buffers.
Standalone plan_standalone(Kernel& kernel, Request& request, Backend::Traits traits);

}  // namespace lockstep::runtime
