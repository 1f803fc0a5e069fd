#include "passes/hoist_invariants.h"

#include <algorithm>

#include "ir/flow.h"

namespace lockstep::passes {
namespace {

using namespace ir;

int hoist_from(Function& fn, Id loop, Ids& before) {
  std::vector<bool> within = defined_within(fn, loop);
  int reads = 0;
  Ids staying;
  for (const Id id : fn[loop].blocks[0].insts) {
    const Inst& inst = fn[id];
    const bool moves = is_pure(inst.op) && inst.op != Op::MemLoad &&
                       std::ranges::none_of(inst.args, [&](Id arg) { return within[arg]; });
    (moves ? before : staying).push_back(id);
    within[id] = !moves;
    if (moves && inst.op == Op::Read) ++reads;
  }
  fn[loop].blocks[0].insts = staying;
  return reads;
}

int hoist_within(Function& fn, Block& block) {
  int reads = 0;
  Ids insts;
  for (const Id id : block.insts) {
    for (Block& inner : fn[id].blocks) reads += hoist_within(fn, inner);
    if (fn[id].op == Op::Loop) reads += hoist_from(fn, id, insts);
    insts.push_back(id);
  }
  block.insts = insts;
  return reads;
}

}  // namespace

int hoist_invariants(Function& fn) { return hoist_within(fn, fn.body); }

}  // namespace lockstep::passes
