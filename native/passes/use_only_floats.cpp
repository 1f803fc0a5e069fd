#include "passes/use_only_floats.h"

#include <cassert>
#include <cmath>

#include "analysis/ranges.h"
#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/positions.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class FloatOnlyRewriter : public Rewriter {
 public:
  explicit FloatOnlyRewriter(const Function& fn) : Rewriter(fn), ranges_(analysis::find_ranges(fn)) {
    for (Local& local : out.locals) local.kind = local.kind == Kind::Int ? Kind::Float : local.kind;
  }

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    const Type type{inst.type.kind == Kind::Int ? Kind::Float : inst.type.kind, inst.type.lanes};
    if (inst.op == Op::Const) return b.constant(type, inst.value);
    if (inst.type == kVoid) return copy(id);
    if (inst.args.empty()) return b.emit(inst.op, type, {}, inst.imm);
    const Value x = value(inst.args[0]);
    const Value y = value(inst.args.back());
    switch (inst.op) {
      case Op::ToFloat: return x.id;
      case Op::ToInt:
      case Op::Trunc: return truncated(x, ranges_.operand(id, 0)).id;
      case Op::Nearest: {
        // floor(x + 0.5) would be wrong from 2^23 up, where the sum rounds.
        const Value below = floor(x);
        return (below + select(x - below >= 0.5, 1, 0)).id;
      }
      case Op::MinU: return min(x, y).id;
      case Op::Shr:
      case Op::ShrU: return floor(x * std::ldexp(1, -static_cast<int>(constant_operand(inst)))).id;
      case Op::BitAnd: return masked(x, constant_operand(inst)).id;
      case Op::Ramp:
        return (x + pack_lanes(kLanes, [&](int lane) { return Value{b.real(1.0 * lane * inst.imm)}; })).id;
      case Op::Fetch: {
        const Id s = coordinate(x, {Param::Source::TextureWidth, inst.imm});
        return b.emit(Op::Fetch, type, {s, coordinate(y, {Param::Source::TextureHeight, inst.imm})},
                      inst.imm);
      }
      default: return b.emit(inst.op, type, mapped(inst.args), inst.imm);
    }
  }

  [[nodiscard]] double constant_operand(const Inst& inst) const {
    assert(old[inst.args[1]].op == Op::Const);
    return old[inst.args[1]].value;
  }

  static Value truncated(Value x, const analysis::Range& range) {
    if (range.whole) return x;
    const Value down = floor(x);
    const Value up = apply(Op::Ceil, x);
    return range.lo >= 0 ? down : select(x < 0, up, down);
  }

  // `mask` keeps some low bits, or clears them.
  static Value masked(Value x, double mask) {
    const double unit = mask < 0 ? -mask : mask + 1;
    const Value high = floor(x * (1 / unit)) * unit;
    return mask < 0 ? high : x - high;
  }

  Id coordinate(Value texel, Param size) {
    const Value scale = 1 / Value{b.param(kFloat, size)};
    return ((texel + 0.5) * scale).id;
  }

  analysis::Ranges ranges_;
};

}  // namespace

void use_only_floats(Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = FloatOnlyRewriter(fn).run();
}

}  // namespace lockstep::passes
