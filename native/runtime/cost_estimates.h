#pragma once

#include <vector>

#include "compile/compile.h"
#include "runtime/params.h"

namespace lockstep::runtime {

/// What a cell of each routine of one form may cost on a particular call.
///
/// A loop's length often comes with the call, so the estimate must too. It would be slow to make on every
/// call, so it is made for the octave of each whole number, such as 512 to 1023, and remembered.
class CostEstimates {
 public:
  /// In operations. It errs high, since it decides how much a GPU is given to do at once.
  double of_cell(const compile::Routine& routine, const Request& request);

 private:
  struct Estimate {
    const compile::Routine* routine;
    std::vector<int> octaves;
    double cost;
  };

  std::vector<Estimate> known_;
};

}  // namespace lockstep::runtime
