#include "ir/alignment.h"

#include "ir/evaluate.h"

namespace lockstep::ir {
namespace {

constexpr int kDepthSearched = 8;

bool is_aligned(const Function& fn, const Param& param) {
  switch (param.source) {
    case Param::Source::Stride:
      return !fn.signature.inputs[param.index].is_view || fn.signature.inputs[param.index].aligned;
    case Param::Source::Scalar:
    case Param::Source::Offset: return fn.signature.inputs[param.index].aligned;
    default: return false;
  }
}

int residue_within(const Function& fn, Id id, int depth) {
  const Inst& inst = fn[id];
  switch (inst.op) {
    case Op::Const: return to_int32(inst.value) & 3;
    case Op::Param: return is_aligned(fn, fn.params[inst.imm]) ? 0 : kUnknownResidue;
    case Op::Thread: return inst.imm == 0 && fn.tile.width > 1 ? 0 : kUnknownResidue;
    default: break;
  }
  if (depth == 0 || inst.args.empty() || fn[inst.args.back()].type != kInt) return kUnknownResidue;

  const size_t count = inst.args.size();
  const int right = residue_within(fn, inst.args.back(), depth - 1);
  const int left = count == 1 ? 0 : residue_within(fn, inst.args[count - 2], depth - 1);
  const bool both = left != kUnknownResidue && right != kUnknownResidue;
  switch (inst.op) {
    case Op::Add: return both ? (left + right) & 3 : kUnknownResidue;
    case Op::Neg:
    case Op::Sub: return both ? (left - right) & 3 : kUnknownResidue;
    case Op::Mul:
    case Op::BitAnd:
      if (left == 0 || right == 0) return 0;
      [[fallthrough]];
    case Op::BitOr:
    case Op::BitXor:
      return both ? to_int32(evaluate(inst.op, Kind::Int, left, right, 0)) & 3 : kUnknownResidue;
    case Op::Shl: {
      const Inst& shift = fn[inst.args[1]];
      return left == 0 || (shift.op == Op::Const && (to_int32(shift.value) & 31) >= 2) ? 0 : kUnknownResidue;
    }
    case Op::RemU: return right == 0 ? left : kUnknownResidue;
    case Op::Min:
    case Op::Max:
    case Op::MinU:
    case Op::Select: return left == right ? left : kUnknownResidue;
    default: return kUnknownResidue;
  }
}

}  // namespace

int residue(const Function& fn, Id id) { return residue_within(fn, id, kDepthSearched); }

}  // namespace lockstep::ir
