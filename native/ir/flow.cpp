#include "ir/flow.h"

#include <algorithm>

namespace lockstep::ir {
namespace {

void list_in_order(const Function& fn, const Block& block, Ids& order) {
  for (const Id id : block.insts) {
    const Inst& inst = fn[id];
    order.push_back(id);
    order.insert(order.end(), inst.carried.begin(), inst.carried.end());
    for (const Block& inner : inst.blocks) list_in_order(fn, inner, order);
    order.insert(order.end(), inst.results.begin(), inst.results.end());
  }
}

}  // namespace

Ids breaks_of(const Function& fn, Id loop) {
  Ids breaks;
  for (const Id id : fn[loop].blocks[0].insts) {
    if (fn[id].op == Op::BreakIf) breaks.push_back(id);
  }
  return breaks;
}

Ids sources_of(const Function& fn, Id id) {
  const Inst& inst = fn[id];
  const Inst& owner = fn[inst.owner];
  if (inst.op == Op::Carried) return {owner.args[inst.imm], owner.blocks[0].yields[inst.imm]};
  if (owner.op == Op::If) return {owner.blocks[0].yields[inst.imm], owner.blocks[1].yields[inst.imm]};
  Ids sources = breaks_of(fn, inst.owner);
  for (Id& source : sources) source = fn[source].args[1 + inst.imm];
  return sources;
}

Ids values_in_order(const Function& fn) {
  Ids order;
  for (Id id = 0; id < fn.size(); ++id) {
    if (is_leaf(fn[id].op)) order.push_back(id);
  }
  list_in_order(fn, fn.body, order);
  return order;
}

bool contains(const Function& fn, const Block& block, Op op) {
  bool found = false;
  walk(fn, block, [&](Id id) { found |= fn[id].op == op; });
  return found;
}

bool is_defined_within(const Function& fn, Id control, Id value) {
  Ids order = fn[control].carried;
  for (const Block& block : fn[control].blocks) list_in_order(fn, block, order);
  return std::ranges::count(order, value) > 0;
}

}  // namespace lockstep::ir
