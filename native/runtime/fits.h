#pragma once

#include <bit>
#include <cmath>

#include "analysis/range.h"
#include "ir/requirement.h"
#include "runtime/request.h"

// Whether a form that was compiled for another call is right for this one.

namespace lockstep::runtime {

bool fits(const ir::Signature& signature, const Request& request);
bool meets(std::span<const ir::Requirement> requirements, const Request& request);

// The parts of `fits`, which the Specialiser must agree with.

inline bool is_whole(double value) {
  return value >= analysis::kIntMin && value <= analysis::kUintMax && value == std::floor(value) &&
         (value != 0 || !std::signbit(value));
}

inline bool is_aligned(double whole) { return static_cast<int64_t>(whole) % ir::kLanes == 0; }

inline bool is_power_of_two(double whole) { return std::has_single_bit(static_cast<uint32_t>(whole)); }

bool scalar_fits(const ir::Input& input, double value);
bool same_size(const ir::Input& input, const ArrayType& type);

/// Whether `view` keeps the strides of 1 that `compiled` has and, if `aligned`, is so along the other axes.
bool strides_fit(const ir::Layout& compiled, const ir::Layout& view, bool aligned);

}  // namespace lockstep::runtime
