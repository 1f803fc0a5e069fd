#include "passes/shorten_choices.h"

#include <algorithm>

#include "analysis/ranges.h"
#include "ir/fold.h"
#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/remove_dead_code.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr double kLargestInt = 0x1p28;
constexpr double kLargestFloat = 0x1p100;

class ChoiceShortener : public Rewriter {
 public:
  explicit ChoiceShortener(const Function& fn) : Rewriter(fn), ranges_(analysis::find_ranges(fn)) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op == Op::Select && inst.type == kInt && old[inst.args[1]].op == Op::Const &&
        old[inst.args[2]].op == Op::Const) {
      const Value otherwise = value(inst.args[2]);
      return (select(value(inst.args[0]), value(inst.args[1]) - otherwise, 0) + otherwise).id;
    }
    if ((inst.op != Op::Min && inst.op != Op::Max) || !has_modest_operands(id)) return copy(id);
    if (inst.type == kInt) return regrouped(id).id;
    const Value first = value(inst.args[0]);
    const Value second = value(inst.args[1]);
    return select(inst.op == Op::Min ? second < first : first < second, second, first).id;
  }

  [[nodiscard]] bool has_modest_operands(Id id) const {
    const double most = old[id].type == kInt ? kLargestInt : kLargestFloat;
    return ranges_.operand(id, 0).is_whole_within(-most, most) &&
           ranges_.operand(id, 1).is_whole_within(-most, most);
  }

  Value regrouped(Id id) {
    std::vector<Offset> groups;
    gather(id, groups);
    Value all;
    for (const auto [base, constant] : groups) {
      const Value group = base == kNone ? Value{b.integer(constant)} : Value{base} + constant;
      all = all.id == kNone ? group : apply(old[id].op, all, group);
    }
    return all;
  }

  // The arguments of one call of the source, by the constant that is added to each.
  void gather(Id id, std::vector<Offset>& groups) {
    for (const Id arg : old[id].args) {
      if (old[arg].op == old[id].op && old[arg].span == old[id].span && has_modest_operands(arg)) {
        gather(arg, groups);
        continue;
      }
      Offset term = split_offset(out, mapped(arg));
      if (term.constant < -kLargestInt || term.constant > kLargestInt) term = {mapped(arg), 0};
      const auto group = std::ranges::find_if(groups, [&](const Offset& other) {
        return term.base != kNone && other.base != kNone && other.constant == term.constant;
      });
      if (group == groups.end()) {
        groups.push_back(term);
      } else {
        group->base = b.op(old[id].op, group->base, term.base);
      }
    }
  }

  analysis::Ranges ranges_;
};

}  // namespace

void shorten_choices(Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = ChoiceShortener(fn).run();
  remove_dead_code(fn);
}

}  // namespace lockstep::passes
