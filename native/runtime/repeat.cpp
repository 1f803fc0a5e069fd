#include "runtime/repeat.h"

#include <algorithm>

namespace lockstep::runtime {

std::optional<std::vector<ScalarSlot>> slots_for_repeating(const Form& form) {
  using Numbers = ir::Input::Numbers;
  const compile::Compiled& compiled = form.compiled();
  if (compiled.may_fault || compiled.uses_random || compiled.passes.size() != 1) return {};
  const compile::Pass& pass = compiled.passes[0];

  std::vector<ScalarSlot> slots;
  for (const ir::Input& input : form.signature().inputs) {
    if (!input.constant_name.empty()) break;
    const ir::Param scalar{ir::Param::Source::Scalar, static_cast<int>(slots.size())};
    const auto word_in = [&](const std::vector<ir::Param>& params, size_t first) {
      const auto found = std::ranges::find(params, scalar);
      return found == params.end() ? -1 : static_cast<int>(first + (found - params.begin()));
    };
    double step = input.aligned ? ir::kLanes : 1;
    if (input.numbers != Numbers::Whole)
      step = input.numbers == Numbers::Any ? ScalarSlot::kAnyNumber : ScalarSlot::kFractions;
    slots.push_back(
        {input.min, input.max, step, word_in(pass.floats, 0), word_in(pass.ints, pass.floats.size())});
  }
  return slots;
}

}  // namespace lockstep::runtime
