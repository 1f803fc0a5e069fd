#include "glsl/turn_index.h"

#include <cmath>

#include "analysis/counted_loop.h"
#include "ir/flow.h"

namespace lockstep::glsl {
namespace {

using namespace ir;

using analysis::split_sum;
using analysis::Sum;

bool is_known(const Function& fn, Id base) {
  return base == kNone || (fn[base].op == Op::Param && fn.params[fn[base].imm].source == Param::Source::Zero);
}

// WebGL1's highp int may have only 17 bits.
bool is_small_whole(double value) { return value == std::trunc(value) && std::abs(value) < (1 << 15); }

}  // namespace

std::optional<TurnIndex> as_turn_index(const Function& fn, Id index) {
  const auto [counter, offset] = split_sum(fn, index);
  if (counter == kNone || fn[counter].op != Op::Carried) return {};
  const Ids sources = sources_of(fn, counter);
  const Sum first = split_sum(fn, sources[0]);
  const Sum next = split_sum(fn, sources[1]);
  if (!is_known(fn, first.base) || next.base != counter) return {};
  if (!is_small_whole(first.constant + offset) || !is_small_whole(next.constant)) return {};
  return TurnIndex{fn[counter].owner, static_cast<int>(first.constant + offset),
                   static_cast<int>(next.constant)};
}

}  // namespace lockstep::glsl
