#pragma once

#include <string>
#include <vector>

#include "runtime/kernel.h"

namespace lockstep::runtime {

/// What a function that has no runtime needs, to repeat a call with other values of the same shape.
/// `KernelDescription` in web/src/engine/types.ts explains the fields.
struct Standalone {
  struct Array {
    ArrayType type = {};
    int address = 0;
  };

  struct Input : Array {
    bool is_used = false;
    bool is_read = false;
    bool keeps_element = false;
  };

  struct Word {
    ir::Param param;
    double value = 0;  ///< on this call: final, unless `param` is a scalar or a seed
  };

  /// One for each of `compiled.routines`.
  struct Run {
    std::vector<Word> floats;
    std::vector<Word> ints;
    std::array<int, 2> tiles = {};
  };

  compile::Compiled compiled;
  std::vector<Input> inputs;
  std::vector<Array> outputs;
  std::vector<Run> runs;
  int history = 0;  ///< the address of a recurrence's
  int memory_pages = 0;
};

/// It asks for no draw buffers, and takes nothing for granted of the driver.
Standalone make_standalone(Kernel& kernel, const Request& request);

}  // namespace lockstep::runtime
