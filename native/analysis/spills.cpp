#include "analysis/spills.h"

#include <vector>

namespace lockstep::analysis {

using namespace ir;

int SpillCounter::count(const Block& block) {
  if (registers_ == 0 || std::ssize(block.insts) <= registers_) return 0;
  for (const Id id : block.insts) values_[id].uses_left = 0;
  for (const Id id : block.insts) {
    for (const Id arg : fn_[id].args) ++values_[arg].uses_left;
  }
  for (const Id id : block.yields) ++values_[id].uses_left;

  std::vector<Id> held;  // least recently used first
  int spills = 0;
  const auto hold = [&](Id id) {
    if (values_[id].uses_left > 0) held.push_back(id);
    if (std::ssize(held) <= registers_) return;
    spills += values_[held.front()].home == Home::Stack ? 0 : 1;
    values_[held.front()].home = Home::Stack;
    held.erase(held.begin());
  };
  for (const Id id : block.insts) {
    for (const Id arg : fn_[id].args) {
      if (values_[arg].home == Home::Outside) continue;
      spills += std::erase(held, arg) > 0 ? 0 : 1;
      --values_[arg].uses_left;
      hold(arg);
    }
    if (fn_[id].type.lanes == 1) continue;
    values_[id].home = Home::Register;
    hold(id);
  }
  for (const Id id : block.insts) values_[id].home = Home::Outside;
  return spills;
}

}  // namespace lockstep::analysis
