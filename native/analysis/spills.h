#pragma once

#include "ir/function.h"

namespace lockstep::analysis {

/// Counts the spills of a function's blocks, each in time that goes with its own length.
class SpillCounter {
 public:
  SpillCounter(const ir::Function& fn, int registers) : fn_(fn), registers_(registers), values_(fn.size()) {}

  /// Roughly how many stores and loads one run of `block` needs because the vectors that it makes outnumber
  /// the registers. Inner blocks, and values from outside, are not counted.
  int count(const ir::Block& block);

 private:
  enum class Home : uint8_t { Outside, Register, Stack };

  /// Between counts, every home is Outside.
  struct State {
    int uses_left = 0;
    Home home = Home::Outside;
  };

  const ir::Function& fn_;
  int registers_;
  std::vector<State> values_;
};

}  // namespace lockstep::analysis
