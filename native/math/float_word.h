#pragma once

#include <array>

#include "ir/value.h"

namespace lockstep::math {

/// A Number that is whole, from `min` to `max`, and that float32 holds exactly.
struct Whole {
  ir::Value value;
  double min = 0;
  double max = 0;
};

/// One bit of a Whole in two's complement, or a constant. It costs no code until it is read.
struct Bit {
  Whole source = {};  ///< has no value if the bit is a constant
  int position = 0;
  bool inverted = false;

  [[nodiscard]] bool is_constant() const { return source.value.id == ir::kNone; }
  [[nodiscard]] bool is(bool value) const { return is_constant() && inverted == value; }
  [[nodiscard]] bool has_origin_of(const Bit& other) const {
    return source.value.id == other.source.value.id && position == other.position;
  }
  Bit operator!() const { return {source, position, !inverted}; }
};

/// 32 bits for a machine that has only floats. It knows where each bit comes from, so masks and
/// constant shifts are free, and each run of bits from one number is later read in a few operations.
class FloatWord {
 public:
  static constexpr int kBits = 32;
  static constexpr int kHalf = 16;

  enum class Sign : uint8_t { Unsigned, Signed };

  explicit FloatWord(int32_t constant);
  explicit FloatWord(const Whole& whole);

  Bit& operator[](int index) { return bits_[index]; }
  const Bit& operator[](int index) const { return bits_[index]; }

  /// Copies the low bits of `whole` into bits `from` and up.
  void place(const Whole& whole, int from);

  /// The number in `count` bits. It is exact if they are at most 24, or if the word `is_exact`.
  [[nodiscard]] Whole read(int from, int count, Sign sign = Sign::Unsigned) const;

  /// Whether the whole word is sure to be a float32.
  [[nodiscard]] bool is_exact(Sign sign) const;

 private:
  [[nodiscard]] int end_of_run(int from, int end) const;
  [[nodiscard]] int without_sign_copies(int from, int end) const;

  std::array<Bit, kBits> bits_;
};

}  // namespace lockstep::math
