#pragma once

#include <cmath>
#include <cstdint>
#include <random>

namespace lockstep::math {

/// How many points a sweep takes.
inline constexpr int kSamples = 600;

/// Float32s that are the same on every run.
class Samples {
 public:
  double between(double low, double high) { return static_cast<float>(low + (high - low) * unit()); }

  /// As likely to be near `low` in magnitude as near `high`.
  double magnitude(double low, double high) { return static_cast<float>(low * std::pow(high / low, unit())); }

  double whole(double largest) { return std::round(magnitude(0.6, largest)); }
  double sign() { return unit() < 0.5 ? -1 : 1; }

 private:
  double unit() { return static_cast<double>(engine_()) * 0x1p-32; }

  std::mt19937 engine_{1};
};

}  // namespace lockstep::math
