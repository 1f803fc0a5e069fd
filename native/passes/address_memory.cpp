#include "passes/address_memory.h"

#include <utility>

#include "analysis/ranges.h"
#include "ir/fold.h"
#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/positions.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr int kWordBytes = 4;

// A load's own offset cannot be negative, so neighbours share a base this far below them.
// No buffer starts so low that the base could wrap.
constexpr int kBias = 1 << 18;

// Elements past a buffer's end that the memory always has, and before its start.
constexpr int kRoomAfter = kSpareBytes / kWordBytes - kLanes;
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
    if (inst.op == Op::Loop) {
      const Id outer = std::exchange(first_in_loop_, out.size());
      copy(id);
      first_in_loop_ = outer;
      return kNone;
    }
    if (inst.op != Op::Read) return copy(id);
    buffer_ = {b.param(kInt, {Param::Source::InputAddress, inst.imm})};
    is_safe_ = stays_near_array(id);
    if (is_table_look_up(inst)) return look_up(id).id;
    const bool is_colour = old.signature.inputs[inst.imm].layout.format == Format::Unorm8;
    const Id result = (is_colour ? read_channel(inst)
                                 : read_words(position_of(b, inst.imm, mapped(inst.args)), inst.type.kind))
                          .id;
    return b.type_of(result) == inst.type ? result : b.emit(Op::Splat, inst.type, {result});
  }

  [[nodiscard]] int step_of(Value addresses) const {
    return b[addresses.id].op == Op::Ramp ? b[addresses.id].imm : 0;
  }

  Value load_anywhere(Value addresses, Type type) {
    const bool is_run = step_of(addresses) == kWordBytes;
    const Value safe = clamped(is_run ? lane_of(addresses, 0) : addresses);
    if (is_run) return {b.emit(Op::MemLoad, type, {safe.id})};
    return pack_lanes(type.lanes, [&](int lane) {
      return Value{b.emit(Op::MemLoad, {type.kind}, {lane_of(safe, lane).id})};
    });
  }

  // Lanes that are a fixed way apart share the lowest of their addresses.
  Id store(Value addresses, Value data) {
    const int step = step_of(addresses);
    if (step == kWordBytes) return b.emit(Op::MemStore, kVoid, {lane_of(addresses, 0).id, data.id});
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

  // A row for each lane that a loop does not change, and columns that are one number or were just loaded.
  [[nodiscard]] bool is_table_look_up(const Inst& read) {
    const Input& table = old.signature.inputs[read.imm];
    if (table.layout.rank != 2 || table.dynamic_shape || table.is_view || padded_length(table.layout) == 0)
      return false;
    const auto is_steady = [&](Value index) {
      return index.id < first_in_loop_ && !is_uniform(index) && b[index.id].op != Op::Ramp;
    };
    const auto is_at_hand = [&](Value index) { return is_uniform(index) || b[index.id].op == Op::MemLoad; };
    const Value row = value(read.args[0]);
    const Value column = value(read.args[1]);
    return (is_steady(row) && is_at_hand(column)) || (is_steady(column) && is_at_hand(row));
  }

  // Taking an address out of a vector costs more than making it of scalars, half of which leave the loop.
  Value look_up(Id read) {
    const Inst& inst = old[read];
    const Layout& layout = old.signature.inputs[inst.imm].layout;
    const int steady_axis = mapped(inst.args[0]) < first_in_loop_ && !is_uniform(value(inst.args[0])) ? 0 : 1;
    const auto bytes_along = [&](int axis, int lane) {
      const Inst& indices = b[mapped(inst.args[axis])];
      const bool is_loaded = axis != steady_axis && indices.op == Op::MemLoad && indices.type.lanes > 1;
      Value index = is_loaded
                        ? Value{b.emit(Op::MemLoad, kInt, indices.args, indices.imm + lane * kWordBytes)}
                        : lane_of(value(inst.args[axis]), lane);
      if (!ranges_.operand(read, axis)
               .is_whole_within(0, layout.shape[axis] - 1 + kRoomAfter / 2 / layout.strides[axis]))
        index = apply(Op::MinU, index, layout.shape[axis] - 1);
      return index * (layout.strides[axis] * kWordBytes);
    };
    return pack_lanes(kLanes, [&](int lane) {
      const Value start = buffer_ + bytes_along(steady_axis, lane);
      return Value{b.emit(Op::MemLoad, {inst.type.kind}, {(start + bytes_along(1 - steady_axis, lane)).id})};
    });
  }

  // A pixel is one word, whichever of its channels is wanted.
  Value read_channel(const Inst& read) {
    const Ids indices = mapped(read.args);
    const Value channel{indices.back()};
    const Value word = read_words(pixel_of(b, read.imm, indices), Kind::Int);
    return to_float((word >> channel * 8) & 255) / 255;
  }

  Value read_words(Value position, Kind kind) {
    if (is_uniform(position)) return load(lane_of(position, 0) * 4, {kind});
    if (is_run(position)) return load(lane_of(position, 0) * 4, {kind, kLanes});
    if (b[position.id].op == Op::Ramp && b[position.id].imm == -1) {
      const Value run = load(lane_of(position, kLanes - 1) * 4, {kind, kLanes});
      return pack_lanes(kLanes, [&](int lane) { return lane_of(run, kLanes - 1 - lane); });
    }
    if (b[position.id].op == Op::Ramp)
      return pack_lanes(kLanes, [&](int lane) { return load(lane_of(position, lane) * 4, {kind}); });
    const Value addresses = address_of(position << 2);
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
  Id first_in_loop_ = 0;  // of the new instructions, those before it are outside the loop in hand
};

}  // namespace

void address_memory(Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = MemoryAddresser(fn).run();
}

}  // namespace lockstep::passes
