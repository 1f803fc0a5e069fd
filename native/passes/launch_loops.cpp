#include "passes/launch_loops.h"

#include "passes/observer.h"
#include "passes/positions.h"
#include "passes/tile_launcher.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// Channels are floored to bytes, as GPU.js does on the CPU. This keeps one that came from a byte from being
// floored to the byte below.
constexpr double kByteSlack = 1e-3;

class LoopLauncher : public TileLauncher {
 public:
  LoopLauncher(const Function& fn, TileOrder order) : TileLauncher(fn, kByteSlack), order_(order) {}

 private:
  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    const int outer_axis = order_ == TileOrder::RowByRow ? 1 : 0;
    const Value outer = begin_tiles(outer_axis);
    const Value inner = begin_tiles(1 - outer_axis);
    store(Rewriter::rewrite_block(block));
    b.end_loop({(inner + 1).id});
    b.end_loop({(outer + 1).id});
    return {};
  }

  Value begin_tiles(int axis) {
    const Value tile{b.begin_loop({b.emit(Op::Invocation, kInt, {}, 2 * axis)})[0]};
    b.break_if((tile >= Value{b.emit(Op::Invocation, kInt, {}, 2 * axis + 1)}).id);
    if (axis == 0) {
      place_column(tile);
    } else {
      place_row(tile);
    }
    return tile;
  }

  int size_of(Kind kind) override { return bytes_of(kind); }

  Value start_of(int output) override { return {b.param(kInt, {Param::Source::OutputAddress, output})}; }

  void write(int /*output*/, Value address, Value data) override {
    b.emit(Op::MemStore, kVoid, {address.id, data.id});
  }

  TileOrder order_;
};

}  // namespace

void launch_loops(Function& fn, TileOrder order) {
  LOCKSTEP_PASS(fn);
  fn = LoopLauncher(fn, order).run();
}

}  // namespace lockstep::passes
