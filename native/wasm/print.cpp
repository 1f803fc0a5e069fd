#include "wasm/print.h"

#include <span>

#include "wasm/emitter.h"
#include "wasm/scratch.h"

namespace lockstep::wasm {
namespace {

using ir::Id;
using ir::Ids;
using ir::Inst;
using ir::Op;

constexpr int kVectorBytes = 16;

class Printer {
 public:
  Printer(const ir::Function& fn, const Addresses& addresses)
      : out_(fn, addresses), scratch_(fn, addresses) {}

  std::string run(const ir::Block& body) {
    block(body, {});
    return out_.finish();
  }

 private:
  /// Selects from the last instruction to the first. So a pattern may look through an operand, as
  /// a Splat does through a MemLoad, and that operand costs nothing unless something else needs it.
  void block(const ir::Block& block, const Ids& targets) {
    const Code before = out_.take();
    assign(targets, block.yields);
    std::vector<Code> pieces = {out_.take()};
    for (size_t i = block.insts.size(); i-- > 0;) {
      const Id id = block.insts[i];
      if (out_[id].type == ir::kVoid) {
        statement(out_[id]);
      } else if (out_.is_mentioned(id)) {
        for (int half = 0; half < out_.halves_of(id); ++half) {
          out_.half = half;
          expression(id);
          out_.pop(id);
        }
      }
      pieces.push_back(out_.take());
    }
    out_.append(before);
    for (; !pieces.empty(); pieces.pop_back()) out_.append(pieces.back());
  }

  /// Through the stack, since a loop's next values may be its present ones in another order.
  void assign(const Ids& targets, std::span<const Id> sources) {
    for (size_t i = 0; i < targets.size(); ++i) {
      for (out_.half = 0; out_.half < out_.halves_of(targets[i]); ++out_.half) out_.push(sources[i]);
    }
    for (size_t i = targets.size(); i-- > 0;) {
      for (out_.half = out_.halves_of(targets[i]); out_.half-- > 0;) out_.pop(targets[i]);
    }
    out_.half = 0;
  }

  void expression(Id id) {
    const Inst& inst = out_[id];
    if (inst.op == Op::LocalLoad) return scratch_.emit_load(out_, inst);
    if (inst.op == Op::MemLoad) {
      out_.push(inst.args[0]);
      return out_.access(out_.load_opcode(inst.type), inst.imm + out_.half * kVectorBytes);
    }
    if (out_.is_double(id) || out_.is_double(inst.args.back())) return emit_doubles(out_, inst);
    is_across_lanes(inst.op) ? emit_lanes(out_, inst) : emit_elementwise(out_, inst);
  }

  void store(const Inst& inst) {
    const Inst& data = out_[inst.args[1]];
    const bool is_double = out_.is_double(inst.args[1]);
    if (data.op == Op::Extract && !is_double) {
      out_.push(inst.args[0]);
      out_.push(data.args[0]);
      return out_.access(Opcode::V128Store32Lane, inst.imm, data.imm);
    }
    for (out_.half = 0; out_.half < (is_double && data.type.lanes > 1 ? 2 : 1); ++out_.half) {
      out_.push(inst.args[0]);
      out_.push(inst.args[1]);
      out_.access(out_.store_opcode(data.type), inst.imm + out_.half * kVectorBytes);
    }
  }

  void statement(const Inst& inst) {
    switch (inst.op) {
      case Op::MemStore: return store(inst);
      case Op::LocalStore: return scratch_.emit_store(out_, inst);
      case Op::If:
        out_.push(inst.args[0]);
        out_.begin_if();
        block(inst.blocks[0], inst.results);
        out_.op(Opcode::Else);
        block(inst.blocks[1], inst.results);
        return out_.op(Opcode::End);
      case Op::Loop:
        assign(inst.carried, inst.args);
        out_.begin_loop();
        loops_.push_back(&inst);
        block(inst.blocks[0], inst.carried);
        loops_.pop_back();
        return out_.end_loop();
      case Op::BreakIf:
        assign(loops_.back()->results, std::span(inst.args).subspan(1));
        out_.push(inst.args[0]);
        return out_.break_if();
      default: refuse(inst.op);
    }
  }

  Emitter out_;
  Scratch scratch_;
  std::vector<const Inst*> loops_;
};

}  // namespace

std::string print(const ir::Function& fn, const Addresses& addresses) {
  return Printer(fn, addresses).run(fn.body);
}

}  // namespace lockstep::wasm
