#pragma once

#include <vector>

#include "wasm/emitter.h"

namespace lockstep::wasm {

/// Keeps local arrays in memory. If any access to an array has lanes, each element is a vector, and
/// each lane reads and writes its own word of it. Every index must be in range, an idle lane's too. Doubles
/// are kept only at width 1.
class Scratch {
 public:
  /// Throws a SourceError if the arrays do not fit.
  Scratch(const ir::Function& fn, const Addresses& addresses);

  void emit_load(Emitter& out, const ir::Inst& load) const;
  void emit_store(Emitter& out, const ir::Inst& store) const;

 private:
  struct Array {
    int address = 0;
    int lanes = 0;  // 0 if it is never used
    int lane_bytes = kWordBytes;
  };

  static void push_offset(Emitter& out, const Array& array, ir::Id index);

  std::vector<Array> arrays_;
};

}  // namespace lockstep::wasm
