#include "passes/flatten_exits.h"

#include <algorithm>

#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// Each exit in a row nests the rest of its block one deeper, and later passes recurse that deep.
constexpr int kDeepestNesting = 1200;

void add_all(Ids& set, const Ids& more) {
  for (const Id id : more) {
    if (std::ranges::find(set, id) == set.end()) set.push_back(id);
  }
}

class ExitFlattener : public Rewriter {
 public:
  explicit ExitFlattener(const Function& fn) : Rewriter(fn), flags_(fn.size(), -1) {}

  std::optional<SourceError> problem;

 private:
  // The scopes that the code just emitted may have left. Their flags say whether it did.
  using Pending = Ids;

  // What is left to emit of a block.
  using Rest = std::span<const Id>;

  Ids rewrite_block(const Block& block) override {
    emit(block.insts, kNone);
    return mapped(block.yields);
  }

  // `loop` is the Loop whose own block is open, if any: only there may a BreakIf stand.
  Pending emit(Rest rest, Id loop) {
    if (++depth_ > kDeepestNesting) {
      problem = SourceError{"The kernel is too complex: its branches and returns nest too deep", b.span,
                            "look values up in an array instead of a long chain of cases"};
      rest = {};
    }
    Pending pending;
    while (!rest.empty() && pending.empty()) {
      const Id id = rest.front();
      rest = rest.subspan(1);
      b.span = old[id].span;
      pending = emit_one(id, rest, loop);
      if (loop != kNone) break_for_outer_scopes(loop, pending);
    }
    if (!rest.empty()) {
      b.begin_if(b.op(Op::Not, any_flag(pending)));
      add_all(pending, emit(rest, kNone));
      b.end_if();
      if (loop != kNone) break_for_outer_scopes(loop, pending);
    }
    --depth_;
    return pending;
  }

  Pending emit_one(Id id, Rest& rest, Id loop) {
    const Inst& inst = old[id];
    switch (inst.op) {
      case Op::Exit:
        b.store_local(flags_[inst.imm], b.boolean(true));
        rest = {};
        return {inst.imm};
      case Op::Scope: {
        flags_[id] = b.add_local(Kind::Bool);
        b.store_local(flags_[id], b.boolean(false));
        Pending pending = emit(inst.blocks[0].insts, loop);
        std::erase(pending, id);
        return pending;
      }
      case Op::Loop: return emit_loop(id);
      case Op::If: return emit_if(inst, rest, loop);
      default: map(id, copy(id)); return {};
    }
  }

  Pending emit_loop(Id id) {
    Pending outer;
    walk(old, old[id].blocks[0], [&](Id inner) {
      if (old[inner].op == Op::Exit && old[inner].imm < id) add_all(outer, {old[inner].imm});
    });
    if (outer.empty())
      problem = SourceError{"This loop never ends", old[id].span, "give it a condition, a break or a return"};
    b.begin_loop();
    // They are false already. Saying so spares the loop from carrying them.
    for (const Id scope : outer) b.store_local(flags_[scope], b.boolean(false));
    emit(old[id].blocks[0].insts, id);
    b.end_loop();
    return outer;
  }

  // `if (c) return x; rest` becomes `if (c) x else rest`, which needs no flag.
  Pending emit_if(const Inst& inst, Rest& rest, Id loop) {
    std::array<Ids, 2> sides = {inst.blocks[0].insts, inst.blocks[1].insts};
    for (const size_t side : {0, 1}) {
      const Id left = sides[side].empty() ? kNone : sides[side].back();
      // An exit from `loop` is better as a BreakIf, with the rest after it.
      if (left == kNone || old[left].op != Op::Exit || old[left].imm < loop) continue;
      sides[1 - side].insert(sides[1 - side].end(), rest.begin(), rest.end());
      rest = {};
    }
    b.begin_if(mapped(inst.args[0]));
    Pending pending = emit(sides[0], kNone);
    b.begin_else();
    add_all(pending, emit(sides[1], kNone));
    b.end_if();
    return pending;
  }

  // Ids grow in source order, so a scope is outside a loop exactly if it has the lower id.
  void break_for_outer_scopes(Id loop, Pending& pending) {
    Pending outer = pending;
    std::erase_if(outer, [&](Id scope) { return scope > loop; });
    if (outer.empty()) return;
    b.break_if(any_flag(outer));
    for (const Id scope : outer) b.store_local(flags_[scope], b.boolean(false));
    std::erase_if(pending, [&](Id scope) { return scope < loop; });
  }

  Id any_flag(const Pending& scopes) {
    Id any = b.boolean(false);
    for (const Id scope : scopes) any = b.op(Op::Or, any, b.load_local(flags_[scope]));
    return any;
  }

  std::vector<int> flags_;
  int depth_ = 0;
};

}  // namespace

std::optional<SourceError> flatten_exits(Function& fn) {
  LOCKSTEP_PASS(fn);
  ExitFlattener flattener(fn);
  fn = flattener.run();
  return flattener.problem;
}

}  // namespace lockstep::passes
