#include "passes/fetch_texels.h"

#include <algorithm>

#include "ir/rewriter.h"
#include "passes/float_bytes.h"
#include "passes/observer.h"
#include "passes/positions.h"
#include "passes/uniform_arrays.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class TexelFetcher : public Rewriter {
 public:
  TexelFetcher(const Function& fn, const Target& target)
      : Rewriter(fn), target_(target), is_uniform_array_(choose_uniform_arrays(fn, target)) {}

 private:
  // A texel, or the elements that `place` picks. `row` is 0 where the array is addressed as one line.
  struct Address {
    Value place;
    Value row;
  };

  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op != Op::Read) return copy(id);
    input_ = inst.imm;
    kind_ = inst.type.kind;
    Address address = address_of(mapped(inst.args));
    if (!is_uniform(address.place) || !is_uniform(address.row)) return read(address, kLanes).id;
    const Id element = read({lane_of(address.place, 0), lane_of(address.row, 0)}, 1).id;
    return inst.type.lanes == 1 ? element : b.emit(Op::Splat, inst.type, {element});
  }

  [[nodiscard]] const Layout& layout() const { return old.signature.inputs[input_].layout; }
  [[nodiscard]] const TextureFit& texture() const { return old.signature.inputs[input_].texture; }

  Address address_of(const Ids& indices) {
    const int row_axes = is_uniform_array_[input_] ? 0 : std::max(texture().row_axes, 0);
    Value row{b.integer(0)};
    for (int axis = 0; axis < row_axes; ++axis)
      row = row * Value{b.extent(kInt, input_, axis)} + Value{indices[axis]};
    return {position_of(b, input_, indices, row_axes), row};
  }

  Value read(const Address& at, int lanes) {
    if (layout().format == Format::FloatBytes && !is_uniform_array_[input_]) {
      const Address texels = locate(at);
      return pack_lanes(lanes, [&](int lane) { return decode_float_bytes(fetch(texels, lane), target_); });
    }
    if (has_known_channels(at.place)) {
      return pack_lanes(lanes, [&](int lane) {
        return read_known_channel({lane_of(at.place, lane), lane_of(at.row, lane)});
      });
    }
    return is_run(at.place) && is_uniform(at.row) ? read_shifted_run(at) : gather(at, lanes);
  }

  Value read_known_channel(const Address& at) {
    const auto [texel, channel] = split_position(at.place);
    return lane_of(fetch(locate({texel, at.row}), 0), channel);
  }

  Value read_shifted_run(const Address& at) {
    const Value start = lane_of(at.place, 0);
    const Value row = lane_of(at.row, 0);
    const Value first = fetch(locate({start >> 2, row}), 0);
    const Value second = fetch(locate({(start >> 2) + 1, row}), 0);
    return pick(start & 3, [&](int shift) {
      return pack_lanes(kLanes, [&](int lane) {
        return lane_of(lane + shift < kLanes ? first : second, (lane + shift) % kLanes);
      });
    });
  }

  Value gather(const Address& at, int lanes) {
    const Address texels = locate({at.place >> 2, at.row});
    return pick(at.place & 3, [&](int channel) {
      return pack_lanes(lanes, [&](int lane) { return lane_of(fetch(texels, lane), channel); });
    });
  }

  template <typename Choice>
  static Value pick(Value which, const Choice& choice) {
    Value picked = choice(0);
    for (int i = 1; i < kLanes; ++i) {
      const Value other = choice(i);
      picked = select(equal(which, i), other, picked);
    }
    return picked;
  }

  // From a texel's number along its row, or along the whole buffer, to its column and row.
  Address locate(const Address& texel) {
    if (is_uniform_array_[input_] || !texture().is_wrapped()) return texel;
    const Value width{b.param(kInt, {Param::Source::TextureWidth, input_})};
    if (target_.has_integers()) {
      const Value column = texel.place & (width - 1);
      return {column, texel.place >> Value{b.param(kInt, {Param::Source::TextureShift, input_})}};
    }
    const Value reciprocal = 1 / to_float(width);
    const Value row = to_int(floor((to_float(texel.place) + 0.25) * reciprocal));
    return {texel.place - row * width, row};
  }

  Value fetch(const Address& texels, int lane) {
    const Value column = lane_of(texels.place, lane);
    if (is_uniform_array_[input_]) {
      const int64_t last = padded_length(layout()) / kLanes - 1;
      return Value{b.emit(Op::FetchUniform, {kind_, kLanes},
                          {apply(Op::MinU, column, static_cast<double>(last)).id}, input_)};
    }
    const Value texel{b.emit(Op::Fetch, {kind_, kLanes}, {column.id, lane_of(texels.row, lane).id}, input_)};
    return layout().format == Format::Unorm8 ? exact_channels(texel, target_) : texel;
  }

  const Target& target_;
  std::vector<bool> is_uniform_array_;
  int input_ = 0;
  Kind kind_ = Kind::Float;
};

}  // namespace

void fetch_texels(Function& fn, const Target& target) {
  LOCKSTEP_PASS(fn);
  fn = TexelFetcher(fn, target).run();
}

}  // namespace lockstep::passes
