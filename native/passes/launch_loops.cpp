#include "passes/launch_loops.h"

#include "ir/rewriter.h"
#include "passes/observer.h"
#include "passes/positions.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// Keeps a channel that came from a byte from being floored to the byte below.
constexpr double kByteSlack = 1e-3;

class LoopLauncher : public Rewriter {
 public:
  LoopLauncher(const Function& fn, TileOrder order)
      : Rewriter(fn), order_(order), vectors_(std::max(fn.tile.width / kLanes, 1)) {}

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

  Value size(int axis) { return {b.grid_size(kInt, axis)}; }
  Value pitch(bool has_vector_cells = false) { return output_pitch(b, has_vector_cells, PitchIn::Cells); }

  // The last tile of an axis steps back to end at the edge, and computes some cells a second time.
  Value begin_tiles(int axis) {
    const Value tile{b.begin_loop({b.emit(Op::Invocation, kInt, {}, 2 * axis)})[0]};
    b.break_if((tile >= Value{b.emit(Op::Invocation, kInt, {}, 2 * axis + 1)}).id);
    const auto [width, rows] = old.tile;
    if (axis == 0) {
      x_ = width > kLanes ? min(tile * width, pitch() - width) : tile * width;
      map_leaves(Op::Thread, 0, x_.id);
      return tile;
    }
    const Value per_plane = apply(Op::QuotU, size(1) + (rows - 1), rows);
    const bool has_planes = old.signature.grid.rank == 3;
    const Value z = has_planes ? apply(Op::QuotU, tile, per_plane) : tile * 0;
    Value y = tile - z * per_plane;
    if (rows > 1) y = min(y * rows, size(1) - rows);
    map_leaves(Op::Thread, 1, y.id);
    map_leaves(Op::Thread, 2, z.id);
    row_ = z * size(1) + y;
    return tile;
  }

  void store(const Ids& yields) {
    const int copies = vectors_ * old.tile.rows;
    size_t first = 0;
    for (size_t index = 0; index < old.outputs.size(); ++index) {
      const int components = old.outputs[index].components;
      const Value buffer{b.param(kInt, {Param::Source::OutputAddress, static_cast<int>(index)})};
      for (int copy = 0; copy < copies; ++copy) {
        std::vector<Value> cell;
        for (int i = 0; i < components; ++i)
          cell.push_back({yields[first + static_cast<size_t>(i) * copies + copy]});
        const int rows_down = copy / vectors_;
        store_cells(buffer, x_ + copy % vectors_ * kLanes, row_ + rows_down, cell);
      }
      first += static_cast<size_t>(components) * copies;
    }
  }

  void store_cells(Value buffer, Value x, Value row, const std::vector<Value>& cell) {
    if (cell.size() == 1) {
      write(buffer + row * pitch() * 4 + x * 4, cell[0]);
      return;
    }
    // Rows of pixels and of vectors are not padded, so lanes past the edge must not be written.
    const bool is_colour = old.signature.graphical;
    const int cell_bytes = is_colour ? 4 : 4 * kLanes;
    const Value address = buffer + row * pitch(true) * cell_bytes + x * cell_bytes;
    const Value pixels = is_colour ? as_pixels(cell) : Value{};
    const Grid& grid = old.signature.grid;
    const bool is_ragged = grid.dynamic || grid.size[0] % kLanes != 0;
    if (is_colour && !is_ragged) {
      write(address, pixels);
      return;
    }
    for (int lane = 0; lane < cell[0].type().lanes; ++lane) {
      if (is_ragged && lane > 0) b.begin_if((x + lane < size(0)).id);
      const auto component = [&](size_t i) { return lane_of(cell[std::min(i, cell.size() - 1)], lane); };
      const Value data = is_colour ? lane_of(pixels, lane) : pack_lanes(kLanes, component);
      write(address + lane * cell_bytes, data);
      if (is_ragged && lane > 0) b.end_if();
    }
  }

  // Channels are floored to bytes, as GPU.js does on the CPU.
  static Value as_pixels(const std::vector<Value>& channels) {
    Value pixels;
    for (int i = 0; i < kLanes; ++i) {
      const Value scaled = min(channels[i] * 255 + kByteSlack, 255);
      const Value byte = to_int(select(channels[i] > 0, scaled, 0)) << 8 * i;
      pixels = i == 0 ? byte : pixels | byte;
    }
    return pixels;
  }

  void write(Value address, Value data) { b.emit(Op::MemStore, kVoid, {address.id, data.id}); }

  TileOrder order_;
  int vectors_;
  Value x_;
  Value row_;
};

}  // namespace

void launch_loops(Function& fn, TileOrder order) {
  LOCKSTEP_PASS(fn);
  fn = LoopLauncher(fn, order).run();
}

}  // namespace lockstep::passes
