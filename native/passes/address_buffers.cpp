#include "passes/address_buffers.h"

#include <algorithm>
#include <bit>

#include "ir/rewriter.h"
#include "math/primitives.h"
#include "passes/observer.h"
#include "passes/positions.h"
#include "passes/remove_dead_code.h"
#include "passes/uniform_arrays.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr int kFewestLanesWorthAVector = 3;

bool is_short_of_bindings(const Function& fn) {
  std::vector<bool> is_read(fn.signature.inputs.size());
  walk(fn, fn.body, [&](Id id) {
    if (fn[id].op == Op::Read) is_read[fn[id].imm] = true;
  });
  return std::ranges::count(is_read, true) + std::ssize(fn.outputs) + (fn.yields_status ? 1 : 0) >
         kSureBindings;
}

class BufferAddresser : public Rewriter {
 public:
  BufferAddresser(const Function& fn, const Target& target)
      : Rewriter(fn),
        target_(target),
        is_uniform_array_(choose_uniform_arrays(fn, target, is_short_of_bindings(fn))) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op != Op::Read) return copy(id);
    input_ = inst.imm;
    const Ids indices = mapped(inst.args);
    const Id result =
        (layout().format == Format::Unorm8 ? read_channel(indices)
                                           : read_words(position_of(b, input_, indices), inst.type.kind))
            .id;
    return b.type_of(result) == inst.type ? result : b.emit(Op::Splat, inst.type, {result});
  }

  [[nodiscard]] const Layout& layout() const { return old.signature.inputs[input_].layout; }

  // A driver's quotient may be a step off. k / 255 is (257 k + k / 255) / 65536, of which the first term is
  // exact, and the second so small that an estimate will do.
  Value read_channel(const Ids& indices) {
    const Value word = read_words(pixel_of(b, input_, indices), Kind::Int);
    const Value byte = to_float((word >> Value{indices.back()} * 8) & 255);
    const Value most = byte * (257 * 0x1p-16);
    return most + math::opaque(target_, byte * (0x1p-16 / 255));
  }

  Value read_words(Value position, Kind kind) {
    const bool shares_vectors = has_known_channels(position);
    return pack_lanes(is_uniform(position) ? 1 : kLanes, [&](int lane) {
      if (!shares_vectors) return load(lane_of(position, lane), {kind});
      const auto [vector, channel] = split_position(lane_of(position, lane));
      return lane_of(load(vector, {kind, kLanes}), channel);
    });
  }

  Value load(Value position, Type type) {
    return {
        b.emit(is_uniform_array_[input_] ? Op::FetchUniform : Op::BufferLoad, type, {position.id}, input_)};
  }

  const Target& target_;
  std::vector<bool> is_uniform_array_;
  int input_ = 0;
};

// Loads by themselves the lanes of a vector that is hardly used, such as the one beside a stencil's tile.
class LoadNarrower : public Rewriter {
 public:
  explicit LoadNarrower(const Function& fn) : Rewriter(fn), lanes_used_(fn.size()) {
    const auto use = [&](const Ids& ids, unsigned lanes) {
      for (const Id id : ids) lanes_used_[id] |= lanes;
    };
    constexpr unsigned kAll = (1U << kLanes) - 1;
    use(fn.body.yields, kAll);
    walk(fn, fn.body, [&](Id id) {
      use(fn[id].args, fn[id].op == Op::Extract ? 1U << fn[id].imm : kAll);
      for (const Block& block : fn[id].blocks) use(block.yields, kAll);
    });
  }

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op != Op::Extract) return copy(id);
    const Inst& load = old[inst.args[0]];
    if (load.op != Op::BufferLoad || std::popcount(lanes_used_[inst.args[0]]) >= kFewestLanesWorthAVector)
      return copy(id);
    return b.emit(Op::BufferLoad, inst.type, {(value(load.args[0]) * kLanes + inst.imm).id}, load.imm);
  }

  std::vector<unsigned> lanes_used_;  // a bit for each
};

}  // namespace

void address_buffers(Function& fn, const Target& target) {
  LOCKSTEP_PASS(fn);
  fn = BufferAddresser(fn, target).run();
  remove_dead_code(fn);
  fn = LoadNarrower(fn).run();
}

}  // namespace lockstep::passes
