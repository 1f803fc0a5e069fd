#include <algorithm>

#include "wasm/emitter.h"

namespace lockstep::wasm {
namespace {

using enum Opcode;
using ir::Id;
using ir::Inst;
using ir::kLanes;
using ir::Op;

/// Leaves a scalar as a lane holds it.
void push_lane(Emitter& out, Id id) {
  const bool is_mask = out[id].type == ir::kBool;
  if (is_mask) out.i32(0);
  out.push(id);
  if (is_mask) out.op(I32Sub);
}

/// How a Pack starts: with one instruction that fills as many lanes as it can.
struct Start {
  enum class With : uint8_t { Shuffle, Constants, FirstLane };

  With with = With::FirstLane;
  std::array<bool, kLanes> fills = {};
  Words words = {};      // lane numbers, or the constants
  ir::Ids sources = {};  // of the shuffle
};

Start plan_start(const Emitter& out, const ir::Ids& lanes) {
  Start shuffle{Start::With::Shuffle};
  Start constants{Start::With::Constants};
  for (int lane = 0; lane < kLanes; ++lane) {
    const Inst& inst = out[lanes[lane]];
    if (inst.op == Op::Const) {
      constants.fills[lane] = true;
      constants.words[lane] = lane_bits(inst);
    } else if (inst.op == Op::Extract) {
      const auto source = std::ranges::find(shuffle.sources, inst.args[0]) - shuffle.sources.begin();
      if (source == 2) continue;
      if (source == std::ssize(shuffle.sources)) shuffle.sources.push_back(inst.args[0]);
      shuffle.fills[lane] = true;
      shuffle.words[lane] = static_cast<int>(source) * kLanes + inst.imm;
    }
  }
  if (!shuffle.sources.empty()) return shuffle;
  if (std::ranges::count(constants.fills, true) > 0) return constants;
  return {Start::With::FirstLane, {true}};
}

bool is_transposition(const Emitter& out, const ir::Ids& lanes) {
  const auto source = [&](int lane) { return out[lanes[lane]].args[0]; };
  return std::ranges::all_of(lanes, [&](Id id) { return out[id].op == Op::Extract; }) &&
         source(0) != source(1) && source(2) != source(0) && source(2) != source(1);
}

// The two inner shuffles are the same for a lane and its neighbour, and the engine computes them once.
void transpose(Emitter& out, const ir::Ids& lanes) {
  Words picks = {};
  for (int lane = 0; lane < kLanes; lane += 2) {
    const Inst& left = out[lanes[lane]];
    const Inst& right = out[lanes[lane + 1]];
    out.push(left.args[0]);
    out.push(right.args[0]);
    out.shuffle({left.imm & 2, kLanes + (right.imm & 2), left.imm | 1, kLanes + (right.imm | 1)});
    picks[lane] = 2 * lane + 2 * (left.imm & 1);
    picks[lane + 1] = 2 * lane + 2 * (right.imm & 1) + 1;
  }
  out.shuffle(picks);
}

void pack(Emitter& out, const Inst& inst) {
  if (is_transposition(out, inst.args)) return transpose(out, inst.args);
  const Start start = plan_start(out, inst.args);

  // A lane's address lies under the vector that it is loaded into.
  for (int lane = kLanes - 1; lane >= 0; --lane) {
    const Inst& scalar = out[inst.args[lane]];
    if (!start.fills[lane] && scalar.op == Op::MemLoad) out.push(scalar.args[0]);
  }

  switch (start.with) {
    case Start::With::Shuffle:
      out.push(start.sources.front());
      out.push(start.sources.back());
      out.shuffle(start.words);
      break;
    case Start::With::Constants: out.push_vector(start.words); break;
    case Start::With::FirstLane: emit_splat(out, inst.args[0]); break;
  }

  for (int lane = 0; lane < kLanes; ++lane) {
    if (start.fills[lane]) continue;
    const Inst& scalar = out[inst.args[lane]];
    if (scalar.op == Op::MemLoad) {
      out.access(V128Load32Lane, scalar.imm, lane);
    } else {
      push_lane(out, inst.args[lane]);
      out.op(scalar.type == ir::kFloat ? F32x4ReplaceLane : I32x4ReplaceLane, lane);
    }
  }
}

void ramp(Emitter& out, const Inst& inst) {
  Words steps = {};
  for (int lane = 0; lane < kLanes; ++lane) steps[lane] = static_cast<int32_t>(int64_t{inst.imm} * lane);
  emit_splat(out, inst.args[0]);
  out.push_vector(steps);
  out.op(I32x4Add);
}

void extract(Emitter& out, const Inst& inst) {
  out.push(inst.args[0]);
  out.op(inst.type == ir::kFloat ? F32x4ExtractLane : I32x4ExtractLane, inst.imm);
  if (inst.type != ir::kBool) return;
  out.i32(1);
  out.op(I32And);
}

}  // namespace

void emit_splat(Emitter& out, Id id) {
  const Inst& scalar = out[id];
  if (scalar.op == Op::Const) return out.push_splat(lane_bits(scalar));
  if (scalar.op == Op::MemLoad) {
    out.push(scalar.args[0]);
    return out.access(V128Load32Splat, scalar.imm);
  }
  if (scalar.op == Op::Extract) {
    out.push(scalar.args[0]);
    out.push(scalar.args[0]);
    return out.shuffle({scalar.imm, scalar.imm, scalar.imm, scalar.imm});
  }
  push_lane(out, id);
  out.op(scalar.type == ir::kFloat ? F32x4Splat : I32x4Splat);
}

void emit_lanes(Emitter& out, const Inst& inst) {
  switch (inst.op) {
    case Op::Splat: return emit_splat(out, inst.args[0]);
    case Op::Pack: return pack(out, inst);
    case Op::Ramp: return ramp(out, inst);
    case Op::Extract: return extract(out, inst);
    default:
      out.push(inst.args[0]);
      if (out[inst.args[0]].type.lanes > 1) out.op(V128AnyTrue);
  }
}

}  // namespace lockstep::wasm
