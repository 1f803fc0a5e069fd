#include "passes/float_bytes.h"

#include <cmath>

#include "math/primitives.h"
#include "passes/positions.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr double kImplicitBit = 0x1p23;
constexpr double kSmallestNormal = 0x1p-126;

// The exponent is found by halving, as no specification makes log2 exact.
constexpr std::array kExponentSteps = {64, 32, 16, 8, 4, 2, 1};

Value bytes_by_arithmetic(Value real) {
  const Value size = abs(real);
  const Value is_small = size < 1;
  Value scaled = size * select(is_small, 1 / kSmallestNormal, 1);
  Value exponent = select(is_small, 1, 127);
  for (const int step : kExponentSteps) {
    const Value is_over = scaled >= std::ldexp(1, step);
    scaled = scaled * select(is_over, std::ldexp(1, -step), 1);
    exponent = exponent + select(is_over, step, 0);
  }
  const Value is_normal = scaled >= 1;
  const Value is_finite = scaled < 2;
  Value mantissa = select(is_normal, scaled - 1, 0) * kImplicitBit;
  mantissa = select(is_finite, mantissa, select(is_normal, 0, kImplicitBit / 2));
  exponent = select(is_finite, select(is_normal, exponent, 0), 255);

  const Value above_first = floor(mantissa * (1.0 / 256));
  const Value above_second = floor(mantissa * (1.0 / 65536));
  const Value top = floor(exponent * 0.5);
  const Value sign = select(real < 0, 128, 0);
  const std::array bytes = {mantissa - above_first * 256, above_first - above_second * 256,
                            (exponent - top * 2) * 128 + above_second, top + sign};
  return pack_lanes(kLanes, [&](int lane) { return bytes[lane]; });
}

Value float_by_arithmetic(Value bytes, const Target& target) {
  const std::array byte = {lane_of(bytes, 0), lane_of(bytes, 1), lane_of(bytes, 2), lane_of(bytes, 3)};
  const Value sign = floor(byte[3] * (1.0 / 128));
  const Value odd = floor(byte[2] * (1.0 / 128));
  const Value exponent = (byte[3] - sign * 128) * 2 + odd;
  const Value mantissa = ((byte[2] - odd * 128) * 256 + byte[1]) * 256 + byte[0];

  const Value scale = math::opaque(target, math::power_of_two(target, exponent, -math::kExponentBias));
  Value size = (mantissa * (1 / kImplicitBit) + 1) * scale;
  const Value special = select(mantissa > 0, NAN, INFINITY);
  size = select(exponent > 254, special, size);
  size = select(exponent < 1, 0, size);
  return size * (1 - sign * 2);
}

Value bytes_of(Value texel, const Target& target) { return math::near_whole(target, texel * 255); }

Value byte_shifts() {
  return pack_lanes(kLanes, [&](int lane) { return Value{building().integer(8 * lane)}; });
}

}  // namespace

Value encode_float_bytes(Value real, const Target& target) {
  if (!target.has_integers()) return bytes_by_arithmetic(real) * (1.0 / 255);
  const Value bits = apply(Op::FloatBits, real);
  return to_float((bits >> byte_shifts()) & 255) * (1.0 / 255);
}

Value decode_float_bytes(Value texel, const Target& target) {
  const Value bytes = bytes_of(texel, target);
  if (!target.has_integers()) return float_by_arithmetic(bytes, target);
  const Value whole = to_int(bytes);
  const Value placed = whole << byte_shifts();
  Value bits = lane_of(placed, 0);
  for (int lane = 1; lane < kLanes; ++lane) bits = bits | lane_of(placed, lane);
  return apply(Op::BitsFloat, bits);
}

// k / 255 is (257 k + k / 255) / 65536. The first term is exact, and the second so small that the driver's
// own value will do.
Value exact_channels(Value texel, const Target& target) {
  const Value most = bytes_of(texel, target) * (257 * 0x1p-16);
  return most + texel * 0x1p-16;
}

}  // namespace lockstep::passes
