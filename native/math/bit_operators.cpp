#include "math/bit_operators.h"

#include <algorithm>
#include <cmath>

namespace lockstep::math {
namespace {

using ir::Op;
using ir::Value;
using Sign = FloatWord::Sign;

constexpr int kBits = FloatWord::kBits;
constexpr int kHalf = FloatWord::kHalf;
constexpr int kCountBits = 5;

Bit combine(Op op, const FloatWord& a, const FloatWord& b, int i) {
  if (a[i].is_constant() && !b[i].is_constant()) return combine(op, b, a, i);
  if (b[i].is_constant()) {
    if (op == Op::BitXor) return b[i].is(true) ? !a[i] : a[i];
    return b[i].is(op == Op::BitOr) ? b[i] : a[i];
  }
  const Value x = a.read(i, 1).value;
  const Value y = b.read(i, 1).value;
  return {{op == Op::BitXor ? abs(x - y) : op == Op::BitOr ? max(x, y) : x * y, 0, 1}};
}

FloatWord shift_by_constant(Op op, const FloatWord& a, int count) {
  FloatWord result = a;
  for (int i = 0; i < kBits; ++i) {
    const int from = op == Op::Shl ? i - count : i + count;
    const bool is_filled = from < 0 || (from >= kBits && op == Op::ShrU);
    result[i] = is_filled ? Bit{} : a[std::min(from, kBits - 1)];
  }
  return result;
}

/// A float times a power of two is exact, whatever its size.
FloatWord shift_number(Op op, const Whole& x, const FloatWord& count) {
  Value value = x.value;
  for (int i = 0; i < kCountBits; ++i) {
    const double factor = std::ldexp(1.0, op == Op::Shl ? 1 << i : -(1 << i));
    value = value * select(equal(count.read(i, 1).value, 0), 1, factor, ir::Kind::Number);
  }
  const double growth = op == Op::Shl ? std::ldexp(1.0, static_cast<int>(count.read(0, kCountBits).max)) : 1;
  return FloatWord({floor(value), std::min(x.min, 0.0) * growth, std::max(x.max, 0.0) * growth});
}

FloatWord shift(Op op, const FloatWord& a, const FloatWord& count) {
  if (const auto known = count.read(0, kCountBits).value.constant()) {
    return shift_by_constant(op, a, static_cast<int>(*known));
  }
  const Sign sign = op == Op::ShrU ? Sign::Unsigned : Sign::Signed;
  if (a.is_exact(sign)) return shift_number(op, a.read(0, kBits, sign), count);

  // The halves move separately and still share no bit, so adding them carries nothing.
  const Whole high = a.read(kHalf, kHalf, sign);
  const FloatWord upper =
      shift_number(op, {high.value * 0x1p16, high.min * 0x1p16, high.max * 0x1p16}, count);
  FloatWord result = shift_number(op, a.read(0, kHalf), count);
  const FloatWord lower = result;
  for (const int from : {0, kHalf}) {
    result.place({upper.read(from, kHalf).value + lower.read(from, kHalf).value, 0, 0x1p16 - 1}, from);
  }
  return result;
}

/// Long multiplication, with digits so short that a column's sum is exact.
FloatWord multiply(const FloatWord& a, const FloatWord& b) {
  static constexpr int kDigit = 11;
  const auto digit = [](const FloatWord& word, int from) {
    return word.read(from, std::min(kDigit, kBits - from));
  };
  FloatWord result = a;
  Whole column = a.read(0, 0);
  for (int from = 0; from < kBits; from += kDigit) {
    column = FloatWord(column).read(kDigit, kBits - kDigit);
    for (int part = 0; part <= from; part += kDigit) {
      const Whole x = digit(a, part);
      const Whole y = digit(b, from - part);
      if (x.max * y.max > 0) column = {column.value + x.value * y.value, 0, column.max + x.max * y.max};
    }
    result.place(column, from);
  }
  return result;
}

FloatWord count_leading_zeros(const FloatWord& a) {
  const Value high = a.read(kHalf, kHalf).value;
  const Value is_low = equal(high, 0);
  Value rest = select(is_low, a.read(0, kHalf).value, high);
  Value count = select(is_low, kHalf, 0, ir::Kind::Number);
  for (int step = kHalf / 2; step > 0; step /= 2) {
    const Value is_short = rest < (1 << (kHalf - step));
    count = select(is_short, count + step, count);
    rest = select(is_short, rest * (1 << step), rest);
  }
  return FloatWord({select(equal(rest, 0), kBits, count), 0, kBits});
}

}  // namespace

FloatWord apply_bit_operator(Op op, const FloatWord& a, const FloatWord& b) {
  if (op == Op::Imul) return multiply(a, b);
  if (op == Op::Clz) return count_leading_zeros(a);
  if (is_shift(op)) return shift(op, a, b);
  FloatWord result = a;
  for (int i = 0; i < kBits; ++i) result[i] = combine(op, a, b, i);
  return result;
}

}  // namespace lockstep::math
