#include "passes/remove_dead_code.h"

#include <utility>

#include "ir/flow.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

using Live = std::vector<bool>;

Live find_live(const Function& fn) {
  Ids parent(fn.size(), kNone);
  std::vector<Ids> stores(fn.locals.size());
  Ids work = fn.body.yields;
  walk(fn, fn.body, [&](Id id) {
    const Inst& inst = fn[id];
    for (const Block& block : inst.blocks) {
      for (const Id inner : block.insts) parent[inner] = id;
    }
    if (inst.op == Op::LocalStore) stores[inst.imm].push_back(id);
    if (has_effect(inst.op)) work.push_back(id);
  });

  Live live(fn.size());
  const auto need = [&](const Ids& ids) { work.insert(work.end(), ids.begin(), ids.end()); };
  while (!work.empty()) {
    const Id id = work.back();
    work.pop_back();
    if (id == kNone || live[id]) continue;
    live[id] = true;
    const Inst& inst = fn[id];
    need({parent[id], inst.owner});
    switch (inst.op) {
      case Op::Carried:
      case Op::Result: need(sources_of(fn, id)); break;
      case Op::Loop: need(breaks_of(fn, id)); break;
      case Op::BreakIf: need({inst.args[0]}); break;
      case Op::LocalLoad: need(std::exchange(stores[inst.imm], {})); [[fallthrough]];
      default: need(inst.args);
    }
  }
  return live;
}

// Keeps the values of `list`, from `first` on, whose counterparts in `owned` are live.
void keep_beside(Ids& list, const Ids& owned, const Live& live, size_t first = 0) {
  size_t kept = first;
  for (size_t i = 0; i < owned.size(); ++i) {
    if (live[owned[i]]) list[kept++] = list[first + i];
  }
  list.resize(kept);
}

void keep_owned(Function& fn, Ids& owned, const Live& live) {
  std::erase_if(owned, [&](Id id) { return !live[id]; });
  for (size_t i = 0; i < owned.size(); ++i) fn[owned[i]].imm = static_cast<int>(i);
}

void sweep(Function& fn, Block& block, const Live& live) {
  std::erase_if(block.insts, [&](Id id) { return !live[id]; });
  for (const Id id : block.insts) {
    Inst& inst = fn[id];
    if (inst.op == Op::If) {
      for (Block& side : inst.blocks) keep_beside(side.yields, inst.results, live);
    } else if (inst.op == Op::Loop) {
      keep_beside(inst.args, inst.carried, live);
      keep_beside(inst.blocks[0].yields, inst.carried, live);
      for (const Id exit : breaks_of(fn, id)) keep_beside(fn[exit].args, inst.results, live, 1);
    }
    keep_owned(fn, inst.carried, live);
    keep_owned(fn, inst.results, live);
    for (Block& inner : inst.blocks) sweep(fn, inner, live);
  }
}

}  // namespace

void remove_dead_code(Function& fn) {
  LOCKSTEP_PASS(fn);
  sweep(fn, fn.body, find_live(fn));
}

}  // namespace lockstep::passes
