#include "passes/choose_numbers.h"

#include <algorithm>
#include <utility>

#include "analysis/representations.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "math/primitives.h"
#include "passes/exact_arithmetic.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::kExactFloat;
using analysis::Range;
using analysis::Representation;

bool holds_ints(const Input& array) { return is_integer(array.layout.format); }

class NumberChooser : public Rewriter {
 public:
  NumberChooser(const Function& fn, const Target& target, Format cells)
      : Rewriter(fn),
        target_(target),
        cells_(cells),
        ranges_(analysis::find_ranges(fn)),
        held_as_(analysis::find_representations(fn, ranges_, target)),
        numbers_(fn.size()) {
    plan_locals();
    // A Bool parameter becomes a comparison, which must stand where every use can see it.
    for (Id id = 0; id < fn.size(); ++id) {
      if (fn[id].op == Op::Param && fn[id].type == kBool) mapped(id);
    }
  }

 private:
  // The new locals that hold the halves of an old one.
  struct Halves {
    int bits = kNone;
    int real = kNone;
  };

  void plan_locals() {
    locals_.resize(old.locals.size());
    walk(old, old.body, [&](Id id) {
      if (old[id].op != Op::LocalLoad || old[id].type != kNumber) return;
      Halves& halves = locals_[old[id].imm];
      const int length = old.locals[old[id].imm].length;
      if (held_as_[id] != Representation::Float && halves.bits == kNone)
        halves.bits = b.add_local(Kind::Int, length);
      if (held_as_[id] != Representation::Int && halves.real == kNone)
        halves.real = b.add_local(Kind::Float, length);
    });
  }

  // Yields depend on where they go, so the owners of blocks convert them.
  Ids rewrite_block(const Block& block) override {
    for (const Id id : block.insts) {
      b.span = old[id].span;
      map(id, rewrite(id));
    }
    return {};
  }

  Ids finish(Ids yields) override {
    const size_t values = old.body.yields.size() - (old.yields_status ? 2 : 0);
    for (const Id id : old.body.yields)
      yields.push_back(yields.size() < values ? as_cell(number(id)) : real_of(number(id)).id);
    return yields;
  }

  // Among doubles, a float32 goes to and from memory as its bits.
  [[nodiscard]] bool is_narrow(Format format) const { return is_double() && format == Format::Float32; }

  Id as_cell(const Exact& x) {
    if (is_integer(cells_)) return bits_of(x).id;
    return (is_narrow(cells_) ? apply(Op::FloatBits, real_of(x)) : real_of(x)).id;
  }

  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    switch (inst.op) {
      case Op::If:
        b.begin_if(mapped(inst.args[0]));
        rewrite_block(inst.blocks[0]);
        b.begin_else(split(inst.blocks[0].yields, inst.results));
        rewrite_block(inst.blocks[1]);
        gather(inst.results, b.end_if(split(inst.blocks[1].yields, inst.results)));
        return kNone;
      case Op::Loop: {
        const Id outer = std::exchange(loop_, id);
        gather(inst.carried, b.begin_loop(split(inst.args, inst.carried)));
        rewrite_block(inst.blocks[0]);
        gather(inst.results, b.end_loop(split(inst.blocks[0].yields, inst.carried)));
        loop_ = outer;
        return kNone;
      }
      case Op::BreakIf:
        b.break_if(mapped(inst.args[0]), split(std::span(inst.args).subspan(1), old[loop_].results));
        return kNone;
      case Op::LocalLoad:
      case Op::LocalStore: return access_local(id);
      case Op::Put: {
        const Id position = index_of(operand(id, 0));
        return b.emit(Op::Put, kVoid, {position, as_cell(operand(id, 1))});
      }
      case Op::Remember: {
        const Exact x = operand(id, 0);
        const Value held = holds_ints(old.recurrence.components[inst.imm]) ? bits_of(x) : real_of(x);
        return b.emit(Op::Remember, kVoid, {held.id}, inst.imm);
      }
      default: break;
    }
    if (inst.type.kind == Kind::Number) {
      numbers_[id] = compute(id);
      return kNone;
    }
    if (inst.op == Op::Param) return (Value{b.param(kFloat, old.params[inst.imm])} > 0).id;
    return inst.args.empty() || old[inst.args[0]].type != kNumber ? copy(id) : compare(id).id;
  }

  Exact number(Id id, const Range& range) {
    if (is_leaf(old[id].op)) numbers_[id] = leaf(id);
    return {numbers_[id].bits, numbers_[id].real, range};
  }

  Exact number(Id id) { return number(id, ranges_[id]); }

  Exact operand(Id user, size_t index) {
    index = std::min(index, old[user].args.size() - 1);
    return number(old[user].args[index], ranges_.operand(user, index));
  }

  // Whether its Int is the number itself.
  [[nodiscard]] bool is_int(const Exact& x) const {
    return analysis::fits_int(x.range, target_) || x.real.id == kNone;
  }

  [[nodiscard]] bool has_pairs() const { return target_.has_integers() && !is_double(); }

  // Whether float32 would lose something.
  [[nodiscard]] bool is_large(const Exact& x) const {
    return has_pairs() && x.bits.id != kNone && x.range.magnitude() > kExactFloat;
  }

  // An index matters only where it is in range.
  static Id index_of(const Exact& x) { return (x.bits.id != kNone ? x.bits : to_int(x.real)).id; }

  Ids split(std::span<const Id> values, const Ids& receivers) {
    Ids parts;
    for (size_t i = 0; i < receivers.size(); ++i) {
      const Id receiver = receivers[i];
      if (old[receiver].type != kNumber) {
        parts.push_back(mapped(values[i]));
        continue;
      }
      const Exact x = number(values[i]);
      if (held_as_[receiver] != Representation::Float)
        parts.push_back(held_as_[receiver] == Representation::Int ? index_of(x) : bits_of(x).id);
      if (held_as_[receiver] != Representation::Int) parts.push_back(real_of(x).id);
    }
    return parts;
  }

  void gather(const Ids& receivers, const Ids& parts) {
    auto part = parts.begin();
    for (const Id receiver : receivers) {
      if (old[receiver].type != kNumber) {
        map(receiver, *part++);
        continue;
      }
      if (held_as_[receiver] != Representation::Float) numbers_[receiver].bits = {*part++};
      if (held_as_[receiver] != Representation::Int) numbers_[receiver].real = {*part++};
    }
  }

  Exact leaf(Id id) {
    const Inst& inst = old[id];
    const auto half = [&](Type type) {
      return Value{inst.op == Op::Const ? b.constant(type, inst.value) : b.emit(inst.op, type, {}, inst.imm)};
    };
    Exact x;
    if (held_as_[id] != Representation::Float) x.bits = half(kInt);
    if (held_as_[id] != Representation::Int) x.real = half(kFloat);
    return x;
  }

  Id access_local(Id id) {
    const Inst& inst = old[id];
    const Id index = index_of(operand(id, 0));
    if (old.locals[inst.imm].kind == Kind::Bool) {
      if (inst.op == Op::LocalLoad) return b.load_local(inst.imm, index);
      b.store_local(inst.imm, mapped(inst.args[1]), index);
      return kNone;
    }
    const auto [bits, real] = locals_[inst.imm];
    if (inst.op == Op::LocalStore) {
      if (bits != kNone) b.store_local(bits, bits_of(operand(id, 1)).id, index);
      if (real != kNone) b.store_local(real, real_of(operand(id, 1)).id, index);
      return kNone;
    }
    if (bits != kNone) numbers_[id].bits = {b.load_local(bits, index)};
    if (real != kNone) numbers_[id].real = {b.load_local(real, index)};
    return kNone;
  }

  Value compare(Id id) {
    const Op op = old[id].op;
    const Exact x = operand(id, 0);
    const Exact y = operand(id, 1);
    if (op == Op::IsNan) return is_nan(real_of(x));
    if (is_int(x) && is_int(y)) return on_ints(op, x, y);
    const bool both_reach = std::min(x.range.magnitude(), y.range.magnitude()) >= kExactFloat;
    // Infinity has the bits of 0, and compares well enough as a float.
    const bool has_infinity = x.range.lo == analysis::kInfinity || y.range.lo == analysis::kInfinity;
    return (is_large(x) || is_large(y)) && both_reach && !has_infinity && !is_plain_float(x, y)
               ? exact_comparison(op, x, y)
               : on_floats(op, x, y);
  }

  // A Float against a constant: rounding the constant is part of being float32.
  static bool is_plain_float(const Exact& x, const Exact& y) {
    return (x.bits.id == kNone && y.range.is_constant()) || (y.bits.id == kNone && x.range.is_constant());
  }

  static Value on_ints(Op op, const Exact& x, const Exact& y, size_t operands = 2) {
    const Value left = bits_of(x);
    return operands == 1 ? apply(op, left) : apply(op, left, bits_of(y));
  }

  static Value on_floats(Op op, const Exact& x, const Exact& y, size_t operands = 2) {
    const Value left = real_of(x);
    return operands == 1 ? apply(op, left) : apply(op, left, real_of(y));
  }

  Exact from_unsigned(Id id, Value bits) {
    return {bits, held_as_[id] == Representation::Int ? Value{} : apply(Op::UintToFloat, bits)};
  }

  static Exact from_float(Value real) { return {{}, real}; }

  Exact read(Id id) {
    const Inst& inst = old[id];
    Ids indices;
    for (size_t axis = 0; axis < inst.args.size(); ++axis) indices.push_back(index_of(operand(id, axis)));
    if (inst.op == Op::Read && is_narrow(old.signature.inputs[inst.imm].layout.format))
      return from_float(apply(Op::BitsFloat, {b.emit(Op::Read, kInt, indices, inst.imm)}));
    const bool is_whole =
        holds_ints((inst.op == Op::Cell ? old.recurrence.components : old.signature.inputs)[inst.imm]);
    const Value element{b.emit(inst.op, is_whole ? kInt : kFloat, indices, inst.imm)};
    return is_whole ? from_unsigned(id, element) : from_float(element);
  }

  // The low bits of a huge number may look small, so it is first made one that strays.
  Exact assume(const Exact& x) {
    const Value bits = bits_of(x);
    if (x.range.is_whole_within(Range::assumed().lo, Range::assumed().hi)) return {bits};
    const double huge = 4 * analysis::kAssumedInt;
    const Value checked = x.range.is_int32() ? bits : select(abs(real_of(x)) < huge, bits, huge);
    return {{b.emit(Op::Assume, kInt, {checked.id}, x.range.lo >= 0 ? 0 : 1)}};
  }

  Exact call_native(const Inst& inst) {
    Ids args;
    for (const Id arg : inst.args) args.push_back(real_of(number(arg)).id);
    return {{}, {b.emit(Op::Native, {Kind::Float, inst.type.lanes}, args, inst.imm)}};
  }

  Exact choose(Id id) {
    const Value condition = value(old[id].args[0]);
    const Exact x = operand(id, 1);
    const Exact y = operand(id, 2);
    if (held_as_[id] == Representation::Pair) return exact_select(condition, x, y, ranges_[id]);
    const auto half = [&](const Exact& of) {
      return held_as_[id] == Representation::Int ? Value{index_of(of)} : real_of(of);
    };
    const Value then = half(x);
    const Value chosen = select(condition, then, half(y));
    return held_as_[id] == Representation::Int ? Exact{chosen} : Exact{{}, chosen};
  }

  Exact compute(Id id) {
    const Inst& inst = old[id];
    if (is_full()) return {{b.integer(0)}, {b.real(0)}};
    if (inst.op == Op::Read || inst.op == Op::Cell) return read(id);
    if (inst.op == Op::Native) return call_native(inst);
    if (inst.op == Op::Select) return choose(id);
    const Exact x = operand(id, 0);
    const Exact y = operand(id, 1);
    const size_t operands = inst.args.size();
    switch (inst.op) {
      case Op::Extract: return {{}, {b.extract(x.real.id, inst.imm)}};
      case Op::Assume: return assume(x);
      case Op::AssumeSmall: return from_float({b.emit(Op::AssumeSmall, kFloat, {real_of(x).id})});
      case Op::Stored: return from_float(math::sealed(target_, real_of(x)));
      case Op::Fround:
        return from_float(is_double() ? apply(Op::BitsFloat, apply(Op::FloatBits, real_of(x))) : real_of(x));
      case Op::Random: return {{}, apply(Op::Random, target_.has_integers() ? bits_of(x) : real_of(x))};
      case Op::Div:
        if (held_as_[id] == Representation::Pair) return exact_arithmetic(Op::Div, x, y, ranges_[id]);
        return from_float(on_floats(Op::Quotient, x, y));
      case Op::Imul: return {on_ints(Op::Mul, x, y)};
      case Op::ShrU: return from_unsigned(id, on_ints(Op::ShrU, x, y));
      case Op::BitAnd:
      case Op::BitOr:
      case Op::BitXor:
      case Op::Shl:
      case Op::Shr:
      case Op::Clz: return {on_ints(inst.op, x, y, operands)};
      case Op::Rem:
      case Op::FloorDiv: return divide(id, x, y);
      case Op::Add:
      case Op::Sub:
      case Op::Mul:
      case Op::Neg:
      case Op::Abs:
      case Op::Min:
      case Op::Max:
        if (held_as_[id] == Representation::Int && is_int(x) && is_int(y))
          return {on_ints(inst.op, x, y, operands)};
        [[fallthrough]];
      case Op::Floor:
      case Op::Ceil:
      case Op::Trunc:
      case Op::Round: {
        const bool grows_large = has_pairs() && operands == 2 && ranges_[id].magnitude() > kExactFloat;
        if (held_as_[id] != Representation::Float && (is_large(x) || is_large(y) || grows_large))
          return exact_arithmetic(inst.op, x, y, ranges_[id]);
        break;
      }
      default: break;
    }
    return from_float(on_floats(inst.op, x, y, operands));
  }

  Exact divide(Id id, const Exact& x, const Exact& y) {
    const Op op = old[id].op;
    const bool are_ints = is_int(x) && is_int(y);
    if (are_ints && x.range.lo >= 0 && y.range.lo > 0)
      return {on_ints(op == Op::Rem ? Op::RemU : Op::QuotU, x, y)};
    const bool is_checked = old.signature.check_precision && held_as_[id] == Representation::Pair;
    const bool is_exact =
        is_checked || is_large(x) || is_large(y) || (are_ints && has_pairs() && !y.range.includes(0));
    return is_exact ? exact_arithmetic(op, x, y, ranges_[id]) : from_float(on_floats(op, x, y));
  }

  const Target& target_;
  Format cells_;
  analysis::Ranges ranges_;
  std::vector<Representation> held_as_;
  std::vector<Exact> numbers_;
  std::vector<Halves> locals_;
  Id loop_ = kNone;
};

}  // namespace

void choose_numbers(Function& fn, const Target& target, Format cells) {
  LOCKSTEP_PASS(fn);
  fn = NumberChooser(fn, target, cells).run();
}

}  // namespace lockstep::passes
