#include "math/random.h"

#include "math/primitives.h"

namespace lockstep::math {
namespace {

using ir::Op;

Value seed(ir::Type type, int word) {
  return {ir::building().param(type, {ir::Param::Source::Seed, 0, word})};
}

Value thread(int axis) { return {ir::building().emit(Op::Thread, ir::kInt, {}, axis)}; }

// A `Word` is an Int of the function being built, or a uint32_t to be worked out now.
Value shifted_right(Value x, int bits) { return apply(Op::ShrU, x, bits); }
uint32_t shifted_right(uint32_t x, int bits) { return x >> bits; }

/// MurmurHash3's finaliser: one to one, and each bit of `x` flips about half of the result's.
template <typename Word>
Word mix(Word x) {
  x = (x ^ shifted_right(x, 16)) * 0x85ebca6b;
  x = (x ^ shifted_right(x, 13)) * 0xc2b2ae35;
  return x ^ shifted_right(x, 16);
}

/// The 24 bits of a draw. Of the three hashes, one is the same for all of a cell's draws and one mostly for
/// all cells.
template <typename Word, typename Seed>
Word random_bits(const Seed& seed_word, Word cell, Word drawn) {
  const Word first_key = mix(seed_word(0) + 0x9e3779b9);
  const Word second_key = mix(first_key ^ seed_word(1));
  const Word cell_hash = mix(cell + second_key);
  return shifted_right(mix(cell_hash ^ mix(drawn + first_key)), 8);
}

Value random_from_ints(Value drawn) {
  ir::Builder& b = ir::building();
  Value cell{b.integer(0)};
  for (int axis = b.fn.signature.grid.rank - 1; axis >= 0; --axis) {
    cell = cell * Value{b.grid_size(ir::kInt, axis)} + thread(axis);
  }
  return to_float(random_bits([](int word) { return seed(ir::kInt, word); }, cell, drawn)) * 0x1p-24;
}

/// A hash in whole floats below 2^24, so exact however a driver regroups or fuses it: a shift register of
/// four 12-bit words, fed back through the middle of a square. Each step is one to one.
class FloatHash {
 public:
  FloatHash() { words_.fill(real(0)); }

  void absorb(Value whole) {
    const Value high = floor(whole * (1 / kWord));
    step(high);
    step(whole - high * kWord);
  }

  Value fraction() {
    for (int round = 0; round < 3; ++round) step(real(0));
    return (words_[2] * kWord + words_[3]) * 0x1p-24;
  }

 private:
  static constexpr double kWord = 0x1p12;

  void step(Value input) {
    const Value last = words_[3];
    const Value sum = floor(last * last * 0x1p-6) + last * 1237 + (words_[0] + words_[2] + (input + 2531));
    words_ = {words_[1], words_[2], last, sum - floor(sum * (1 / kWord)) * kWord};
  }

  std::array<Value, 4> words_;
};

Value random_from_floats(Value drawn) {
  FloatHash hash;
  for (const int word : {0, 1}) hash.absorb(seed(ir::kFloat, word));
  for (int axis = ir::building().fn.signature.grid.rank - 1; axis >= 0; --axis)
    hash.absorb(to_float(thread(axis)));
  hash.absorb(drawn);
  return hash.fraction();
}

}  // namespace

double draw(std::array<int, 2> seed, uint32_t cell, uint32_t drawn) {
  return random_bits([&](int word) { return static_cast<uint32_t>(seed[word]); }, cell, drawn) * 0x1p-24;
}

Value random(const Target& target, Value drawn) {
  const bool is_int = drawn.type() == ir::kInt;
  if (target.has_integers()) return random_from_ints(is_int ? drawn : to_int(drawn));
  return random_from_floats(is_int ? to_float(drawn) : drawn);
}

}  // namespace lockstep::math
