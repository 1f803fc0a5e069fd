#include "analysis/variation.h"

#include <cmath>
#include <utility>

#include "analysis/until_stable.h"
#include "ir/evaluate.h"
#include "ir/flow.h"

namespace lockstep::analysis {
namespace {

using namespace ir;

constexpr int kVarying = Variation::kVarying;
constexpr int kUnset = -kVarying;
constexpr double kLargestStep = 1 << 20;

int meet(int a, int b) { return a == kUnset || a == b ? b : b == kUnset ? a : kVarying; }

// Whether it may differ from cell to cell though its operands do not.
bool is_each_cells_own(Op op) {
  return op == Op::LocalLoad || op == Op::Above || op == Op::Assume || op == Op::AssumeSmall ||
         op == Op::Strayed;
}

class StepFinder {
 public:
  StepFinder(const Function& fn, const Ranges& ranges, int axis)
      : fn_(fn), ranges_(ranges), axis_(axis), steps_(fn.size(), kUnset) {}

  std::vector<int> run(const Ids& order) {
    const auto inputs = [&](Id id) { return inputs_of(id); };
    until_stable(fn_, order, inputs, [&](Id id) {
      const int step = meet(steps_[id], step_of(id));
      return std::exchange(steps_[id], step) != step;
    });
    return std::move(steps_);
  }

 private:
  // What picks among the sources of a Result.
  [[nodiscard]] Ids conditions_of(Id id) const {
    const Inst& inst = fn_[id];
    if (inst.op != Op::Result) return {};
    Ids choices = fn_[inst.owner].op == Op::If ? Ids{inst.owner} : breaks_of(fn_, inst.owner);
    for (Id& choice : choices) choice = fn_[choice].args[0];
    return choices;
  }

  [[nodiscard]] Ids inputs_of(Id id) const {
    Ids inputs = is_owned(fn_[id].op) ? sources_of(fn_, id) : fn_[id].args;
    for (const Id condition : conditions_of(id)) inputs.push_back(condition);
    return inputs;
  }

  [[nodiscard]] int step_of(Id id) const {
    const Inst& inst = fn_[id];
    if (inst.type == kVoid || inst.op == Op::Any) return 0;
    if (is_each_cells_own(inst.op)) return kVarying;
    if (inst.op == Op::Thread) return inst.imm == axis_ ? 1 : 0;
    if (inst.op == Op::Carried || inst.op == Op::Result) return step_of_merge(id);

    bool is_uniform = true;
    for (const Id arg : inst.args) {
      if (steps_[arg] == kVarying) return kVarying;
      is_uniform &= steps_[arg] == 0;
    }
    return is_uniform ? 0 : step_from_steps(inst);
  }

  [[nodiscard]] int step_of_merge(Id id) const {
    for (const Id condition : conditions_of(id)) {
      if (steps_[condition] != 0) return kVarying;
    }
    int step = kUnset;
    for (const Id source : sources_of(fn_, id)) step = meet(step, steps_[source]);
    return step;
  }

  [[nodiscard]] int step_from_steps(const Inst& inst) const {
    const int left = steps_[inst.args[0]];
    const Inst& right = fn_[inst.args.back()];
    double step = kVarying;
    switch (inst.op) {
      case Op::Add:
      case Op::Sub:
      case Op::Neg: step = evaluate(inst.op, Kind::Number, left, steps_[inst.args.back()], 0); break;
      case Op::Mul:
      case Op::Shl:
        if (right.op == Op::Const) step = evaluate(inst.op, Kind::Int, left, right.value, 0);
        break;
      case Op::Select: return left == 0 ? meet(steps_[inst.args[1]], steps_[inst.args[2]]) : kVarying;
      case Op::Less:
      case Op::LessEqual:
      case Op::Equal:
        // Values that move together keep their order, if their difference cannot wrap.
        if (left == steps_[inst.args[1]] && is_far_from_wrapping(inst.args[0]) &&
            is_far_from_wrapping(inst.args[1]))
          return 0;
        break;
      default: break;
    }
    return std::abs(step) <= kLargestStep ? static_cast<int>(step) : kVarying;
  }

  [[nodiscard]] bool is_far_from_wrapping(Id id) const { return ranges_[id].magnitude() < 0x1p30; }

  const Function& fn_;
  const Ranges& ranges_;
  int axis_;
  std::vector<int> steps_;
};

}  // namespace

std::vector<Variation> find_variation(const Function& fn, const Ranges& ranges, Tile tile) {
  const Ids order = values_in_order(fn);
  std::vector<Variation> variation(fn.size());
  for (const int axis : {0, 1}) {
    if ((axis == 0 ? tile.width : tile.rows) == 1) continue;
    const std::vector<int> steps = StepFinder(fn, ranges, axis).run(order);
    for (const Id id : order) variation[id].step[axis] = steps[id];
  }
  return variation;
}

bool compares_in_step(const Function& fn, const std::vector<Variation>& variation, Id id) {
  const Inst& inst = fn[id];
  if (inst.type != kBool || !is_elementwise(inst.op) || fn[inst.args[0]].type != kInt) return false;
  const auto cancels = [&](int axis) {
    return variation[id].step[axis] == 0 && variation[inst.args[0]].step[axis] != 0;
  };
  return cancels(0) || cancels(1);
}

}  // namespace lockstep::analysis
