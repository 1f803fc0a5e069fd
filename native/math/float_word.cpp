#include "math/float_word.h"

#include <algorithm>
#include <cmath>

namespace lockstep::math {
namespace {

using ir::Op;
using ir::Value;

constexpr int kFloatBits = 24;

double weight(int position) { return std::ldexp(1.0, position); }

/// The position from which every bit of `whole` is its sign.
int sign_position(const Whole& whole) {
  int position = 0;
  while (weight(position) <= std::max(whole.max, -whole.min - 1)) ++position;
  return position;
}

Value drop_bits(Value x, int count) { return count == 0 ? x : apply(Op::FloorDiv, x, weight(count)); }

/// The number in `count` bits of one source, from `first` up.
Value read_run(const Bit& first, int count, bool is_signed) {
  const Whole& source = first.source;
  const int end = first.position + count;
  Value x = drop_bits(source.value, first.position);
  if (is_signed) {
    if (end <= sign_position(source)) x = x - drop_bits(drop_bits(x, count - 1) + 1, 1) * weight(count);
  } else if (source.min < 0) {
    x = x - drop_bits(source.value, end) * weight(count);
  } else if (end < sign_position(source)) {
    x = apply(Op::Rem, x, weight(count));  // as above, but later passes know its range
  }
  return first.inverted ? (is_signed ? -1 : weight(count) - 1) - x : x;
}

}  // namespace

FloatWord::FloatWord(int32_t constant) {
  for (int i = 0; i < kBits; ++i) bits_[i].inverted = ((constant >> i) & 1) != 0;
}

FloatWord::FloatWord(const Whole& whole) { place(whole, 0); }

void FloatWord::place(const Whole& whole, int from) {
  const int sign = sign_position(whole);
  for (int i = 0; from + i < kBits; ++i) {
    bits_[from + i] = i >= sign && whole.min >= 0 ? Bit{} : Bit{whole, std::min(i, sign)};
  }
}

Whole FloatWord::read(int from, int count, Sign sign) const {
  const int end = sign == Sign::Signed ? without_sign_copies(from, from + count) : from + count;
  Whole sum{{ir::building().number(0)}};
  for (int at = from, next = 0; at < end; at = next) {
    next = end_of_run(at, end);
    if (bits_[at].is(false)) continue;
    const bool is_signed = sign == Sign::Signed && next == end;
    const double scale = weight(at - from);
    const double span = weight(next - from);
    if (bits_[at].is(true)) {
      const double constant = is_signed ? -scale : scale;
      sum = {sum.value + constant, sum.min + constant, sum.max + constant};
    } else {
      const double least = is_signed ? -span / 2 : 0;
      const Value part = read_run(bits_[at], next - at, is_signed) * scale;
      sum = {sum.value + part, sum.min + least, sum.max + least + span - scale};
    }
  }
  return sum;
}

bool FloatWord::is_exact(Sign sign) const {
  const bool is_signed = sign == Sign::Signed && !bits_[kBits - 1].is(false);
  int end = is_signed ? without_sign_copies(0, kBits) : kBits;
  int from = 0;
  while (from < end && bits_[from].is(false)) ++from;
  while (from < end && bits_[end - 1].is(false)) --end;
  if (end - from <= kFloatBits + (is_signed ? 1 : 0)) return true;

  // Cutting bits off one float leaves a float, unless that makes a negative number positive.
  const Bit& first = bits_[from];
  return end_of_run(from, end) == end && !first.inverted && (is_signed || first.source.min >= 0);
}

/// A constant is a run by itself.
int FloatWord::end_of_run(int from, int end) const {
  Bit expected = bits_[from];
  int at = from;
  do {
    ++expected.position;
  } while (++at < end && bits_[at].has_origin_of(expected) && bits_[at].inverted == expected.inverted);
  return at;
}

int FloatWord::without_sign_copies(int from, int end) const {
  const Bit& sign = bits_[end - 1];
  while (end - 1 > from && bits_[end - 2].has_origin_of(sign) && bits_[end - 2].inverted == sign.inverted)
    --end;
  return end;
}

}  // namespace lockstep::math
