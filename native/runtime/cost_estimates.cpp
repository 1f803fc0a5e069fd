#include "runtime/cost_estimates.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/cost.h"

namespace lockstep::runtime {
namespace {

using analysis::Range;

constexpr size_t kMostKnown = 256;

/// How many bits the whole part of `value` has, with its sign.
int octave_of(double value) {
  const auto size =
      static_cast<uint32_t>(std::abs(value) < analysis::kUintMax ? std::abs(value) : analysis::kUintMax);
  const auto bits = static_cast<int>(std::bit_width(size));
  return value < 0 ? -bits : bits;
}

Range range_of_octave(int octave) {
  const auto most = static_cast<double>((int64_t{1} << std::abs(octave)) - 1);
  const double least = std::ceil(most / 2);
  return octave < 0 ? Range::wholes(-most, -least) : Range::wholes(least, most);
}

}  // namespace

double CostEstimates::of_cell(const compile::Routine& routine, const Request& request) {
  if (!routine.cell) return routine.cost;
  const auto octave = [&](const ir::Param& param) { return octave_of(value_of(param, request)); };
  std::vector<int> octaves;
  for (const ir::Param& param : routine.cell->params) octaves.push_back(octave(param));
  for (const int size : request.grid.size) octaves.push_back(octave_of(size));
  for (const Estimate& estimate : known_) {
    if (estimate.routine == &routine && estimate.octaves == octaves) return estimate.cost;
  }

  const double cost = analysis::cautious_cost(
      *routine.cell, [&](const ir::Param& param) { return range_of_octave(octave(param)); });
  if (known_.size() == kMostKnown) known_.clear();
  return known_.emplace_back(Estimate{&routine, std::move(octaves), std::max(cost, routine.cost)}).cost;
}

}  // namespace lockstep::runtime
