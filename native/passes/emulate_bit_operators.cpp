#include "passes/emulate_bit_operators.h"

#include <algorithm>

#include "analysis/ranges.h"
#include "ir/evaluate.h"
#include "ir/rewriter.h"
#include "math/bit_operators.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using analysis::kExactFloat;
using ir::Id;
using ir::Op;
using ir::Value;
using math::FloatWord;
using math::Whole;

const char* spelling_of(Op op) {
  switch (op) {
    case Op::BitAnd: return "&";
    case Op::BitOr: return "|";
    case Op::BitXor: return "^";
    case Op::Shl: return "<<";
    case Op::Shr: return ">>";
    case Op::ShrU: return ">>>";
    case Op::Imul: return "Math.imul";
    default: return "Math.clz32";
  }
}

/// Between bit operators a value stays a word, with all its bits. It must fit a float only where
/// something else takes it.
class BitEmulator : public ir::Rewriter {
 public:
  explicit BitEmulator(const ir::Function& fn)
      : Rewriter(fn), ranges_(analysis::find_ranges(fn)), word_of_(fn.size(), -1), is_number_(fn.size()) {
    for (const Id id : fn.body.yields) is_number_[id] = true;
    ir::walk(fn, fn.body, [&](Id user) {
      if (is_bit_operator(fn[user].op)) return;
      for (const Id id : fn[user].args) is_number_[id] = true;
      for (const ir::Block& block : fn[user].blocks) {
        for (const Id id : block.yields) is_number_[id] = true;
      }
    });
  }

 private:
  Id rewrite(Id id) override {
    const ir::Inst& inst = old[id];
    if (!is_bit_operator(inst.op)) return copy(id);
    const FloatWord left = operand(id, 0);
    word_of_[id] = static_cast<int>(words_.size());
    words_.push_back(apply_bit_operator(inst.op, left, inst.op == Op::Clz ? left : operand(id, 1)));
    return is_number_[id] ? number(inst.op, words_.back()).id : ir::kNone;
  }

  FloatWord operand(Id user, size_t index) {
    const Id id = old[user].args[index];
    if (word_of_[id] >= 0) return words_[word_of_[id]];
    if (old[id].op == Op::Const) return FloatWord(ir::to_int32(old[id].value));

    const analysis::Range& range = ranges_.operand(user, index);
    const Value x = value(id);
    Value whole = range.whole ? x : trunc(x);
    if (range.nan || range.magnitude() > kExactFloat) {
      // A sum or a product that comes to 2^24 may have been 2^24 + 1.
      const bool may_round = is_ring_operation(old[id].op);
      const Value fits = may_round ? abs(x) < kExactFloat : abs(x) <= kExactFloat;
      lose_bits_if(!fits && abs(x) < analysis::kInfinity, old[user].op, x);
      whole = select(fits, whole, 0);
    }
    return FloatWord({whole, std::max(std::min(range.lo, 0.0), -kExactFloat),
                      std::min(std::max(range.hi, 0.0), kExactFloat)});
  }

  Value number(Op op, const FloatWord& word) {
    const auto sign = op == Op::ShrU ? FloatWord::Sign::Unsigned : FloatWord::Sign::Signed;
    Whole whole = word.read(0, FloatWord::kBits, sign);
    if (!word.is_exact(sign)) {
      const Value high = word.read(FloatWord::kHalf, FloatWord::kHalf, sign).value;
      whole.value = high * 0x1p16 + word.read(0, FloatWord::kHalf).value;
      const Value is_large = high < -0x1p8 || high >= 0x1p8;
      lose_bits_if(is_large && word.read(0, 8).value > 0, op, whole.value);
    }
    // This changes no value, but later passes could not work out the range from the parts.
    return min(max(whole.value, whole.min), whole.max);
  }

  void lose_bits_if(Value condition, Op op, Value detail) {
    b.fault({ir::FaultSite::Cause::LostBits, b.span, spelling_of(op)}, condition.id, detail.id);
  }

  analysis::Ranges ranges_;
  std::vector<FloatWord> words_;
  std::vector<int> word_of_;
  std::vector<bool> is_number_;
};

}  // namespace

void emulate_bit_operators(ir::Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = BitEmulator(fn).run();
}

}  // namespace lockstep::passes
