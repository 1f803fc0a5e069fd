#include "passes/speculate.h"

#include "analysis/cost.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr int kDeepestNesting = 16;

class Speculator : public Rewriter {
 public:
  Speculator(const Function& fn, double largest_side, int& removed)
      : Rewriter(fn), largest_side_(largest_side), removed_(removed) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op != Op::If) return copy(id);
    if (!is_worthwhile(inst.blocks[0]) || !is_worthwhile(inst.blocks[1])) {
      ++depth_;
      copy(id);
      --depth_;
      return kNone;
    }
    ++removed_;
    const Ids then = rewrite_block(inst.blocks[0]);
    const Ids otherwise = rewrite_block(inst.blocks[1]);
    for (size_t i = 0; i < then.size(); ++i)
      map(inst.results[i], b.select(mapped(inst.args[0]), then[i], otherwise[i]));
    return kNone;
  }

  [[nodiscard]] bool is_worthwhile(const Block& side) const {
    bool is_harmless = true;
    walk(old, side, [&](Id id) { is_harmless &= is_pure(old[id].op) || old[id].op == Op::If; });
    return is_harmless && (depth_ >= kDeepestNesting || analysis::code_size(old, side) <= largest_side_);
  }

  double largest_side_;
  int& removed_;
  int depth_ = 0;
};

}  // namespace

int speculate(Function& fn, double largest_side) {
  LOCKSTEP_PASS(fn);
  int removed = 0;
  fn = Speculator(fn, largest_side, removed).run();
  return removed;
}

}  // namespace lockstep::passes
