#pragma once

#include "ir/function.h"

namespace lockstep::analysis {

/// Calls `step(id)` on each of `order`, again and again, until none gives true for "changed". The outcome
/// must not depend on the order of the steps. `inputs_of(id)` gives the values that `step(id)` looks at.
///
/// Most code settles in a few sweeps. But news goes round a loop only once in each, so a delay line of n
/// variables would take n sweeps: then only the users of what changed are looked at again.
template <typename Inputs, typename Step>
void until_stable(const ir::Function& fn, const ir::Ids& order, const Inputs& inputs_of, const Step& step) {
  constexpr int kSweeps = 4;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    bool changed = false;
    for (const ir::Id id : order) changed |= step(id);
    if (!changed) return;
  }
  std::vector<ir::Ids> users(fn.size());
  for (const ir::Id id : order) {
    for (const ir::Id input : inputs_of(id)) users[input].push_back(id);
  }
  for (ir::Ids work = order; !work.empty();) {
    const ir::Id id = work.back();
    work.pop_back();
    if (step(id)) work.insert(work.end(), users[id].begin(), users[id].end());
  }
}

}  // namespace lockstep::analysis
