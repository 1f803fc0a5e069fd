#include "passes/hoist_invariants.h"

#include <algorithm>

#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// `loop_of` has, for each instruction that stayed, the loop in whose own block it did.
int hoist_from(Function& fn, Id loop, Ids& loop_of, Ids& before) {
  const auto changes = [&](Id id) {
    const Id maker = is_owned(fn[id].op) ? fn[id].owner : id;
    return maker == loop || loop_of[maker] == loop;
  };
  int reads = 0;
  Ids staying;
  for (const Id id : fn[loop].blocks[0].insts) {
    const Inst& inst = fn[id];
    const bool moves = is_pure(inst.op) && inst.op != Op::MemLoad && std::ranges::none_of(inst.args, changes);
    (moves ? before : staying).push_back(id);
    if (!moves) loop_of[id] = loop;
    if (moves && inst.op == Op::Read) ++reads;
  }
  fn[loop].blocks[0].insts = staying;
  return reads;
}

int hoist_within(Function& fn, Block& block, Ids& loop_of) {
  int reads = 0;
  Ids insts;
  for (const Id id : block.insts) {
    for (Block& inner : fn[id].blocks) reads += hoist_within(fn, inner, loop_of);
    if (fn[id].op == Op::Loop) reads += hoist_from(fn, id, loop_of, insts);
    insts.push_back(id);
  }
  block.insts = insts;
  return reads;
}

}  // namespace

int hoist_invariants(Function& fn) {
  LOCKSTEP_PASS(fn);
  Ids loop_of(fn.size(), kNone);
  return hoist_within(fn, fn.body, loop_of);
}

}  // namespace lockstep::passes
