#include "analysis/spills.h"

#include <vector>

namespace lockstep::analysis {

using namespace ir;

int count_spills(const Function& fn, const Block& block, int registers) {
  if (std::ssize(block.insts) <= registers) return 0;
  std::vector<int> uses_left(fn.size());
  for (const Id id : block.insts) {
    for (const Id arg : fn[id].args) ++uses_left[arg];
  }
  for (const Id id : block.yields) ++uses_left[id];

  enum class Home : uint8_t { Outside, Register, Stack };
  std::vector<Home> homes(fn.size(), Home::Outside);
  std::vector<Id> held;  // least recently used first
  int spills = 0;
  const auto hold = [&](Id id) {
    if (uses_left[id] > 0) held.push_back(id);
    if (std::ssize(held) <= registers) return;
    spills += homes[held.front()] == Home::Stack ? 0 : 1;
    homes[held.front()] = Home::Stack;
    held.erase(held.begin());
  };
  for (const Id id : block.insts) {
    for (const Id arg : fn[id].args) {
      if (homes[arg] == Home::Outside) continue;
      spills += std::erase(held, arg) > 0 ? 0 : 1;
      --uses_left[arg];
      hold(arg);
    }
    if (fn[id].type.lanes == 1) continue;
    homes[id] = Home::Register;
    hold(id);
  }
  return spills;
}

}  // namespace lockstep::analysis
