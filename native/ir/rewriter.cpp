#include "ir/rewriter.h"

#include <cassert>

namespace lockstep::ir {

Rewriter::Rewriter(const Function& source) : old(source), b(out), mapping_(source.size(), kNone) {
  static_cast<Interface&>(out) = source;
}

Function Rewriter::run() {
  b.finish(finish(rewrite_block(old.body)));
  if (!is_full()) return std::move(out);

  Function stub;
  static_cast<Interface&>(stub) = out;
  stub.is_too_large = true;
  Builder zeros(stub);
  for (const Id id : out.body.yields) stub.body.yields.push_back(zeros.constant(out[id].type, 0));
  return stub;
}

Ids Rewriter::rewrite_block(const Block& block) {
  for (const Id id : block.insts) {
    b.span = old[id].span;
    // A loop that is open gets its results from a BreakIf.
    if (!is_full() || old[id].op == Op::BreakIf) {
      map(id, rewrite(id));
      continue;
    }
    map(id, b.constant(old[id].type, 0));
    for (const Id result : old[id].results) map(result, b.constant(old[result].type, 0));
  }
  return mapped(block.yields);
}

Id Rewriter::copy(Id id) {
  const Inst& inst = old[id];
  if (is_elementwise(inst.op)) {
    std::array<Id, 3> operands = {kNone, kNone, kNone};
    for (size_t i = 0; i < inst.args.size(); ++i) operands[i] = mapped(inst.args[i]);
    return b.op(inst.op, operands[0], operands[1], operands[2]);
  }
  Ids args = mapped(inst.args);
  switch (inst.op) {
    case Op::Const: return b.constant(inst.type, inst.value);
    case Op::If:
      if (const auto known = b.constant_of(args[0])) {
        map(inst.results, rewrite_block(inst.blocks[*known != 0 ? 0 : 1]));
        return kNone;
      }
      b.begin_if(args[0]);
      b.begin_else(rewrite_block(inst.blocks[0]));
      map(inst.results, b.end_if(rewrite_block(inst.blocks[1])));
      return kNone;
    case Op::Loop:
      map(inst.carried, b.begin_loop(args));
      map(inst.results, b.end_loop(rewrite_block(inst.blocks[0])));
      return kNone;
    case Op::BreakIf: b.break_if(args[0], {args.begin() + 1, args.end()}); return kNone;
    case Op::Scope:
      map(id, b.begin_scope());
      rewrite_block(inst.blocks[0]);
      b.end_scope();
      return kNone;
    case Op::Exit: b.exit(mapping_[inst.imm]); return kNone;
    case Op::Fault:
      if (b.constant_of(args[0]) == 0) return kNone;
      break;
    default: break;
  }
  return b.emit(inst.op, inst.type, std::move(args), inst.imm);
}

Id Rewriter::mapped(Id id) {
  if (mapping_[id] == kNone && is_leaf(old[id].op)) mapping_[id] = rewrite(id);
  assert(mapping_[id] != kNone);
  return mapping_[id];
}

Ids Rewriter::mapped(const Ids& ids) {
  Ids result;
  result.reserve(ids.size());
  for (const Id id : ids) result.push_back(mapped(id));
  return result;
}

void Rewriter::map(const Ids& from, const Ids& to) {
  assert(from.size() == to.size());
  for (size_t i = 0; i < from.size(); ++i) map(from[i], to[i]);
}

void Rewriter::map_leaves(Op op, int imm, Id to) {
  for (Id id = 0; id < old.size(); ++id) {
    if (old[id].op == op && old[id].imm == imm) map(id, to);
  }
}

}  // namespace lockstep::ir
