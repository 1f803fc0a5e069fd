#include "wasm/scratch.h"

#include <algorithm>
#include <bit>

#include "base/errors.h"

namespace lockstep::wasm {

using enum Opcode;
using ir::kLanes;

namespace {

void add_frame(Emitter& out) {
  out.get(kFrame);
  out.op(I32Add);
}

}  // namespace

Scratch::Scratch(const ir::Function& fn, const Addresses& addresses) : arrays_(fn.locals.size()) {
  ir::walk(fn, fn.body, [&](ir::Id id) {
    const ir::Inst& inst = fn[id];
    if (inst.op != ir::Op::LocalLoad && inst.op != ir::Op::LocalStore) return;
    const ir::Type element = inst.op == ir::Op::LocalLoad ? inst.type : fn[inst.args[1]].type;
    int& lanes = arrays_[inst.imm].lanes;
    lanes = std::max<int>({lanes, element.lanes, fn[inst.args[0]].type.lanes});
  });

  int64_t end = addresses.scratch;
  for (size_t i = 0; i < arrays_.size(); ++i) {
    arrays_[i].address = static_cast<int>(end);
    if (fn.signature.is_double && fn.locals[i].kind == ir::Kind::Float)
      arrays_[i].lane_bytes = sizeof(double);
    end += int64_t{fn.locals[i].length} * arrays_[i].lanes * arrays_[i].lane_bytes;
  }
  if (end > addresses.scratch_end) {
    throw SourceError{"The kernel's local arrays need " + std::to_string(end - addresses.scratch) +
                      " bytes, and there is room for " +
                      std::to_string(addresses.scratch_end - addresses.scratch)};
  }
}

/// Leaves the element's distance from the start of the array, in bytes, with the lanes of `index`. If that is
/// one lane, the frame is added.
void Scratch::push_offset(Emitter& out, const Array& array, ir::Id index) {
  out.push(index);
  out.i32(std::countr_zero<unsigned>(array.lanes * array.lane_bytes));
  if (out[index].type.lanes > 1) return out.op(I32x4Shl);
  out.op(I32Shl);
  add_frame(out);
}

void Scratch::emit_load(Emitter& out, const ir::Inst& load) const {
  const Array& array = arrays_[load.imm];
  const ir::Inst& index = out[load.args[0]];
  if (index.type.lanes == 1) {
    push_offset(out, array, load.args[0]);
    out.access(out.load_opcode(load.type), array.address);
    if (load.type != ir::kBool) return;
    out.i32(1);  // it may have been a mask
    return out.op(I32And);
  }
  // To load an index again is quicker than to take it out of a vector, and V8 loads a whole vector in fewer
  // instructions than one lane.
  for (int lane = 0; lane < kLanes; ++lane) {
    if (index.op == ir::Op::MemLoad) {
      out.push(index.args[0]);
      out.access(I32Load, index.imm + lane * kWordBytes);
    } else {
      out.push(load.args[0]);
      out.op(I32x4ExtractLane, lane);
    }
    out.i32(std::countr_zero<unsigned>(kLanes * kWordBytes));
    out.op(I32Shl);
    add_frame(out);
    out.access(V128Load, array.address);
    Words lanes = {0, 1, 2, 3};
    lanes[lane] += kLanes;
    if (lane > 0) out.shuffle(lanes);
  }
}

void Scratch::emit_store(Emitter& out, const ir::Inst& store) const {
  const Array& array = arrays_[store.imm];
  const ir::Id value = store.args[1];
  const ir::Type element{out[value].type.kind, static_cast<uint8_t>(array.lanes)};
  const auto push_element = [&] { out[value].type == element ? out.push(value) : emit_splat(out, value); };

  push_offset(out, array, store.args[0]);
  if (out[store.args[0]].type.lanes == 1) {
    push_element();
    return out.access(out.store_opcode(element), array.address);
  }

  const Variable offsets = out.pop_temporary(ValueType::V128);
  for (int lane = 0; lane < kLanes; ++lane) {
    out.get(offsets);
    out.op(I32x4ExtractLane, lane);
    add_frame(out);
    push_element();
    out.access(V128Store32Lane, array.address + lane * kWordBytes, lane);
  }
}

}  // namespace lockstep::wasm
