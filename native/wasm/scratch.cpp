#include "wasm/scratch.h"

#include <algorithm>
#include <bit>

#include "base/errors.h"

namespace lockstep::wasm {

using enum Opcode;
using ir::kLanes;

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
    arrays_[i].length = fn.locals[i].length;
    end += int64_t{arrays_[i].length} * arrays_[i].lanes * kWordBytes;
  }
  if (end > addresses.scratch_end) {
    throw SourceError{"The kernel's local arrays need " + std::to_string(end - addresses.scratch) +
                      " bytes, and there is room for " +
                      std::to_string(addresses.scratch_end - addresses.scratch)};
  }
}

/// Leaves the element's distance from the start of the array, in bytes, with the lanes of `index`.
void Scratch::push_offset(Emitter& out, const Array& array, ir::Id index) {
  const int element_bytes = array.lanes * kWordBytes;
  out.push(index);
  if (out[index].type.lanes > 1) {
    out.push_splat(array.length - 1);
    out.op(I32x4MinU);
    out.i32(std::countr_zero<unsigned>(element_bytes));
    return out.op(I32x4Shl);
  }
  out.i32(array.length - 1);
  out.push(index);
  out.i32(array.length);
  out.op(I32LtU);
  out.op(Select);
  out.i32(element_bytes);
  out.op(I32Mul);
}

void Scratch::emit_load(Emitter& out, const ir::Inst& load) const {
  const Array& array = arrays_[load.imm];
  push_offset(out, array, load.args[0]);
  if (out[load.args[0]].type.lanes == 1) {
    out.access(load_opcode(load.type), array.address);
    if (load.type != ir::kBool) return;
    out.i32(1);  // it may have been a mask
    return out.op(I32And);
  }

  const Variable offsets = out.pop_temporary(ValueType::V128);
  for (int lane = kLanes - 1; lane >= 0; --lane) {
    out.get(offsets);
    out.op(I32x4ExtractLane, lane);
  }
  out.access(V128Load32Zero, array.address);
  for (int lane = 1; lane < kLanes; ++lane)
    out.access(V128Load32Lane, array.address + lane * kWordBytes, lane);
}

void Scratch::emit_store(Emitter& out, const ir::Inst& store) const {
  const Array& array = arrays_[store.imm];
  const ir::Id value = store.args[1];
  const ir::Type element{out[value].type.kind, static_cast<uint8_t>(array.lanes)};
  const auto push_element = [&] { out[value].type == element ? out.push(value) : emit_splat(out, value); };

  push_offset(out, array, store.args[0]);
  if (out[store.args[0]].type.lanes == 1) {
    push_element();
    return out.access(store_opcode(element), array.address);
  }

  const Variable offsets = out.pop_temporary(ValueType::V128);
  for (int lane = 0; lane < kLanes; ++lane) {
    out.get(offsets);
    out.op(I32x4ExtractLane, lane);
    push_element();
    out.access(V128Store32Lane, array.address + lane * kWordBytes, lane);
  }
}

}  // namespace lockstep::wasm
