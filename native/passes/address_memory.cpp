#include "passes/address_memory.h"

#include "analysis/ranges.h"
#include "ir/fold.h"
#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/positions.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// A load's own offset cannot be negative, so neighbours share a base this far below them.
// No buffer starts so low that the base could wrap.
constexpr int kBias = 1 << 18;

// Elements past a buffer's end that the memory always has, and before its start.
constexpr int kRoomAfter = 4;
constexpr int kRoomBefore = 1024;

class MemoryAddresser : public Rewriter {
 public:
  explicit MemoryAddresser(const Function& fn)
      : Rewriter(fn), ranges_(analysis::find_ranges(fn, analysis::Reads::Anywhere)) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op != Op::Read) return copy(id);
    buffer_ = {b.param(kInt, {Param::Source::InputAddress, inst.imm})};
    is_safe_ = stays_near_array(id);
    const bool is_colour = old.signature.inputs[inst.imm].layout.format == Format::Unorm8;
    const Id result = (is_colour ? read_channel(inst)
                                 : read_words(position_of(b, inst.imm, mapped(inst.args)), inst.type.kind))
                          .id;
    return b.type_of(result) == inst.type ? result : b.emit(Op::Splat, inst.type, {result});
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
    return is_safe_ ? address : apply(Op::MinU, address, Value{b.param(kInt, {Param::Source::LastAddress})});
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
