#include "analysis/counted_loop.h"

#include <algorithm>
#include <cmath>

#include "ir/flow.h"

namespace lockstep::analysis {

using namespace ir;

Sum split_sum(const Function& fn, Id id) {
  double constant = 0;
  for (; fn[id].op == Op::Add && fn[fn[id].args[1]].op == Op::Const; id = fn[id].args[0])
    constant += fn[fn[id].args[1]].value;
  return fn[id].op == Op::Const ? Sum{kNone, constant + fn[id].value} : Sum{id, constant};
}

std::optional<CountedLoop> as_counted(const Function& fn, Id loop, const Ranges& ranges) {
  const Ids breaks = breaks_of(fn, loop);
  if (breaks.size() != 1) return {};
  Id test = fn[breaks[0]].args[0];
  const bool goes_on_if_true = fn[test].op == Op::Not;
  if (goes_on_if_true) test = fn[test].args[0];
  if (fn[test].op != Op::Less && fn[test].op != Op::LessEqual) return {};
  if (!ranges.operand(test, 0).is_int32() || !ranges.operand(test, 1).is_int32()) return {};

  for (const size_t side : {0, 1}) {
    const Sum tested = split_sum(fn, fn[test].args[side]);
    if (tested.base == kNone || fn[tested.base].op != Op::Carried || fn[tested.base].owner != loop) continue;
    const Ids sources = sources_of(fn, tested.base);
    const Sum first = split_sum(fn, sources[0]);
    const Sum next = split_sum(fn, sources[1]);
    const Sum bound = split_sum(fn, fn[test].args[1 - side]);
    const bool counts_up = (side == 0) == goes_on_if_true;
    if (next.base != tested.base || (counts_up ? next.constant < 1 : next.constant > -1)) continue;
    // A counter that may wrap has every Int in its range.
    if (ranges[tested.base] == Range::any(Kind::Int) ||
        (bound.base != kNone && is_defined_within(fn, loop, bound.base)))
      continue;

    const bool is_strict = (fn[test].op == Op::Less) == goes_on_if_true;
    CountedLoop counted{breaks[0], tested.base, fn[test].args[1 - side], next.constant, tested.constant};
    if (!is_strict) counted.bias -= counts_up ? 1 : -1;
    if (first.base == bound.base) {
      counted.turns =
          std::max(std::ceil((bound.constant - first.constant - counted.bias) / counted.step), 0.0);
    }
    return counted;
  }
  return {};
}

}  // namespace lockstep::analysis
