#include "lower/settle_roundings.h"

#include <algorithm>
#include <cmath>

#include "ir/rewriter.h"

namespace lockstep::lower {
namespace {

/// How far float32 may be from the double, for a function of sizes.
enum class Error : uint8_t {
  None,      ///< a whole number of sixteenths
  Quotient,  ///< one division of exact numbers, which rounds but never across a whole number
  Rounded,
};

bool is_short_fraction(double value) { return std::fmod(value, 1.0 / 16) == 0; }

/// Whether a tiny change to an operand can change the result by much.
bool is_stepped(Op op) {
  switch (op) {
    case Op::Floor:
    case Op::Ceil:
    case Op::Trunc:
    case Op::Round:
    case Op::FloorDiv:
    case Op::Rem:
    case Op::Less:
    case Op::LessEqual:
    case Op::Equal: return true;
    default: return ir::is_bit_operator(op);
  }
}

class RoundingSettler final : public ir::Rewriter {
 public:
  RoundingSettler(const ir::Function& fn, Sizes& sizes) : Rewriter(fn), sizes_(sizes), errors_(fn.size()) {
    sizes_.begin_attempt(b);
  }

 private:
  Id rewrite(Id id) override {
    const ir::Inst& inst = old[id];
    if (inst.op == Op::If) return copy_both_sides(inst);
    if (inst.op == Op::Load) {
      ir::Ids indices;
      for (const Id index : inst.args) {
        const Id now = mapped(index);
        indices.push_back(errors_[index] == Error::Rounded ? settled(b.op(Op::Trunc, now)) : now);
      }
      return b.emit(inst.op, inst.type, std::move(indices), inst.imm);
    }

    const Id now = copy(id);
    if (now == ir::kNone || !sizes_.peek(now)) return now;
    errors_[id] = error_of(inst);
    if (!is_stepped(inst.op)) return now;
    const bool may_differ = errors_[id] == Error::Rounded;
    errors_[id] = Error::None;
    return may_differ ? settled(now) : now;
  }

  [[nodiscard]] Error error_of(const ir::Inst& inst) const {
    if (inst.op == Op::Const) return is_short_fraction(inst.value) ? Error::None : Error::Rounded;
    Error worst = Error::None;
    for (const Id operand : inst.args) worst = std::max(worst, errors_[operand]);
    if (ir::is_engine_math(inst.op) || inst.op == Op::Sqrt) return Error::Rounded;
    if (inst.op == Op::Div) {
      const ir::Inst& divisor = old[inst.args[1]];
      if (divisor.op == Op::Const && is_short_fraction(1 / divisor.value)) return worst;
      return worst == Error::None ? Error::Quotient : Error::Rounded;
    }
    const bool rounds_again = ir::is_ring_operation(inst.op) || inst.op == Op::Rem || inst.op == Op::FloorDiv;
    return worst == Error::Quotient && rounds_again ? Error::Rounded : worst;
  }

  Id settled(Id now) {
    const auto value = sizes_.settle(now);
    return value ? b.constant(b.type_of(now), *value) : now;
  }

  /// Even on a constant: a side may end with an Exit, which nothing may follow in its block.
  Id copy_both_sides(const ir::Inst& inst) {
    b.begin_if(mapped(inst.args[0]));
    b.begin_else(rewrite_block(inst.blocks[0]));
    map(inst.results, b.end_if(rewrite_block(inst.blocks[1])));
    return ir::kNone;
  }

  Sizes& sizes_;
  std::vector<Error> errors_;  // by old id, for functions of sizes
};

}  // namespace

void settle_roundings(ir::Function& fn, Sizes& sizes) {
  if (std::ranges::any_of(fn.params, is_size)) fn = RoundingSettler(fn, sizes).run();
}

}  // namespace lockstep::lower
