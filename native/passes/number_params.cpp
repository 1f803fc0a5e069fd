#include "passes/number_params.h"

#include <cmath>

#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// Copying also drops the leaves that nothing uses.
class SpecialFloatRewriter : public Rewriter {
 public:
  SpecialFloatRewriter(const Function& fn, bool is_needed) : Rewriter(fn) {
    // These become instructions, which must come first if they are to be visible everywhere.
    for (const Id id : leaves_in_use()) {
      const Inst& inst = fn[id];
      if (!is_needed || inst.op != Op::Const || std::isfinite(inst.value)) continue;
      Id special =
          b.param(kFloat, {std::isnan(inst.value) ? Param::Source::NotANumber : Param::Source::Infinity});
      if (inst.value < 0) special = b.op(Op::Neg, special);
      map(id, inst.type.lanes == 1 ? special : b.emit(Op::Splat, inst.type, {special}));
    }
  }

 private:
  [[nodiscard]] Ids leaves_in_use() const {
    Ids used = old.body.yields;
    walk(old, old.body, [&](Id id) {
      for (const Ids* list : {&old[id].args, &old[id].blocks[0].yields, &old[id].blocks[1].yields}) {
        used.insert(used.end(), list->begin(), list->end());
      }
    });
    std::erase_if(used, [&](Id id) { return !is_leaf(old[id].op); });
    return used;
  }
};

}  // namespace

int number_params(Function& fn, const Target& target) {
  LOCKSTEP_PASS(fn);
  fn = SpecialFloatRewriter(fn, !target.dialect().spells_infinity).run();
  std::vector<Param> params;
  int floats = 0;
  for (const Type type : {kFloat, kInt}) {
    floats = static_cast<int>(params.size());
    for (Inst& inst : fn.insts) {
      if (inst.op != Op::Param || inst.type != type) continue;
      params.push_back(fn.params[inst.imm]);
      inst.imm = static_cast<int>(params.size()) - 1;
    }
  }
  fn.params = params;
  return floats;
}

}  // namespace lockstep::passes
