#include "passes/address_memory.h"

#include "analysis/ranges.h"
#include "ir/fold.h"
#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/positions.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr int kWidestElement = 8;

// A load's own offset cannot be negative, so neighbours share a base this far below them.
// No buffer starts so low that the base could wrap.
constexpr int kBias = 1 << 18;

// Elements past a buffer's end that the memory always has, and before its start.
constexpr int kRoomAfter = kSpareBytes / kWidestElement - kLanes;
constexpr int kRoomBefore = 1024;

class MemoryAddresser : public Rewriter {
 public:
  explicit MemoryAddresser(const Function& fn)
      : Rewriter(fn), ranges_(analysis::find_ranges(fn, analysis::Reads::Anywhere)) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op == Op::MemStore) return store(value(inst.args[0]), value(inst.args[1]));
    if (inst.op == Op::MemLoad) return load_anywhere(value(inst.args[0]), inst.type).id;
    if (inst.op == Op::LocalLoad || inst.op == Op::LocalStore) return access_local(id);
    if (inst.op != Op::Read) return copy(id);
    buffer_ = {b.param(kInt, {Param::Source::InputAddress, inst.imm})};
    is_safe_ = old.signature.role == Role::Procedure || stays_near_array(id);
    const bool is_colour = old.signature.inputs[inst.imm].layout.format == Format::Unorm8;
    const Id result = (is_colour ? read_channel(inst)
                                 : read_words(position_of(b, inst.imm, mapped(inst.args)), inst.type.kind))
                          .id;
    return b.type_of(result) == inst.type ? result : b.emit(Op::Splat, inst.type, {result});
  }

  // Idle lanes hold anything.
  Id access_local(Id id) {
    const Inst& inst = old[id];
    const int last = old.locals[inst.imm].length - 1;
    Ids args = mapped(inst.args);
    if (!ranges_.operand(id, 0).is_whole_within(0, last)) args[0] = apply(Op::MinU, Value{args[0]}, last).id;
    return b.emit(inst.op, inst.type, args, inst.imm);
  }

  [[nodiscard]] int step_of(Value addresses) const {
    return b[addresses.id].op == Op::Ramp ? b[addresses.id].imm : 0;
  }

  Value load_anywhere(Value addresses, Type type) {
    const int step = step_of(addresses);
    const bool shares = step > 0 && step < kSpareBytes / kLanes;
    const Value safe = clamped(shares ? lane_of(addresses, 0) : addresses);
    if (step == bytes_of(type.kind)) return {b.emit(Op::MemLoad, type, {safe.id})};
    return pack_lanes(type.lanes, [&](int lane) {
      return Value{b.emit(Op::MemLoad, {type.kind}, {lane_of(safe, lane).id}, shares ? lane * step : 0)};
    });
  }

  // Lanes that are a fixed way apart share the lowest of their addresses.
  Id store(Value addresses, Value data) {
    const int step = step_of(addresses);
    if (step == bytes_of(data.type().kind))
      return b.emit(Op::MemStore, kVoid, {lane_of(addresses, 0).id, data.id});
    const int lowest = step < 0 ? kLanes - 1 : 0;
    for (int lane = 0; lane < (is_uniform(addresses) ? 1 : kLanes); ++lane) {
      const bool shares = step != 0 && step > -kBias && step < kBias;
      b.emit(Op::MemStore, kVoid, {lane_of(addresses, shares ? lowest : lane).id, lane_of(data, lane).id},
             shares ? (lane - lowest) * step : 0);
    }
    return kNone;
  }

  Value clamped(Value address) {
    return apply(Op::MinU, address, Value{b.param(kInt, {Param::Source::LastAddress})});
  }

  [[nodiscard]] bool stays_near_array(Id read) const {
    const Input& input = old.signature.inputs[old[read].imm];
    if (input.dynamic_shape || input.is_view) return false;
    double first = 0;
    double last = 0;
    for (int axis = 0; axis < input.layout.rank; ++axis) {
      first += ranges_.operand(read, axis).lo * input.layout.strides[axis];
      last += ranges_.operand(read, axis).hi * input.layout.strides[axis];
    }
    return first >= -kRoomBefore && last < static_cast<double>(padded_length(input.layout) + kRoomAfter);
  }

  // A pixel is one word, whichever of its channels is wanted.
  Value read_channel(const Inst& read) {
    const Ids indices = mapped(read.args);
    const Value channel{indices.back()};
    const Value word = read_words(pixel_of(b, read.imm, indices), Kind::Int);
    return to_float((word >> channel * 8) & 255) / 255;
  }

  Value read_words(Value position, Kind kind) {
    const int size = bytes_of(kind);
    if (is_uniform(position)) return load(lane_of(position, 0) * size, {kind});
    if (is_run(position)) return load(lane_of(position, 0) * size, {kind, kLanes});
    if (b[position.id].op == Op::Ramp && b[position.id].imm == -1) {
      const Value run = load(lane_of(position, kLanes - 1) * size, {kind, kLanes});
      return pack_lanes(kLanes, [&](int lane) { return lane_of(run, kLanes - 1 - lane); });
    }
    if (b[position.id].op == Op::Ramp && size < kWidestElement) {
      const int within = split_offset(out, lane_of(position, 0).id).constant & (kLanes - 1);
      return pack_lanes(kLanes, [&](int lane) {
        return lane_of(load((lane_of(position, lane) - within) * size, {kind, kLanes}), within);
      });
    }
    const Value addresses = address_of(position << std::countr_zero<unsigned>(size));
    return pack_lanes(
        kLanes, [&](int lane) { return Value{b.emit(Op::MemLoad, {kind}, {lane_of(addresses, lane).id})}; });
  }

  Value address_of(Value bytes) {
    const Value address = buffer_ + bytes;
    return is_safe_ ? address : clamped(address);
  }

  Value load(Value bytes, Type type) {
    const Offset offset = split_offset(out, bytes.id);
    if (!is_safe_ || offset.constant < -kBias || offset.constant > kBias)
      return Value{b.emit(Op::MemLoad, type, {address_of(bytes).id})};
    const int bias = offset.constant < 0 ? kBias : 0;
    const Value base = (offset.base == kNone ? buffer_ : buffer_ + Value{offset.base}) - bias;
    return Value{b.emit(Op::MemLoad, type, {base.id}, offset.constant + bias)};
  }

  analysis::Ranges ranges_;
  Value buffer_;
  bool is_safe_ = false;
};

}  // namespace

void address_memory(Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = MemoryAddresser(fn).run();
}

}  // namespace lockstep::passes
