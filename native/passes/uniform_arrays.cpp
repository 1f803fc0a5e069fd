#include "passes/uniform_arrays.h"

#include <algorithm>

namespace lockstep::passes {
namespace {

using namespace ir;

// Uniforms are slow to index by a value that varies, and WebGL1 forbids it.
constexpr int kMostUniformVectors = 64;
constexpr int kMostIndexedUniformVectors = 4;

}  // namespace

std::vector<bool> choose_uniform_arrays(const Function& fn, const Target& target, bool is_short_of_bindings) {
  const auto& inputs = fn.signature.inputs;
  std::vector<int> limits(inputs.size(), -1);
  walk(fn, fn.body, [&](Id id) {
    if (fn[id].op != Op::Read) return;
    int& limit = limits[fn[id].imm];
    if (limit < 0) limit = kMostUniformVectors;
    const bool is_fixed =
        std::ranges::all_of(fn[id].args, [&](Id index) { return fn[index].op == Op::Const; });
    if (!is_fixed && !is_short_of_bindings) limit = target.has_integers() ? kMostIndexedUniformVectors : 0;
  });
  // The other half is for parameters, and for the driver's own constants.
  int64_t room = target.max_uniform_vectors / 2;
  std::vector<bool> chosen(inputs.size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Input& input = inputs[i];
    if (limits[i] <= 0 || !input.may_be_uniforms) continue;
    const int64_t vectors = padded_length(input.layout) / kLanes;
    chosen[i] = vectors <= std::min<int64_t>(limits[i], room);
    if (chosen[i]) room -= vectors;
  }
  return chosen;
}

}  // namespace lockstep::passes
