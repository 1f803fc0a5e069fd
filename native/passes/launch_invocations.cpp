#include "passes/launch_invocations.h"

#include <bit>

#include "ir/flow.h"
#include "passes/observer.h"
#include "passes/positions.h"
#include "passes/tile_launcher.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// A whole number of any maker's warps, and small enough that several workgroups fit one of its cores.
constexpr int kWorkgroupSize = 64;
constexpr int kSquareSide = 8;

constexpr double kToNearestByte = 0.5;

class InvocationLauncher : public TileLauncher {
 public:
  explicit InvocationLauncher(const Function& fn) : TileLauncher(fn, kToNearestByte) {}

 private:
  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    const Value columns = apply(Op::QuotU, size(0) + (old.tile.width - 1), old.tile.width);
    const Value rows = rows_of_tiles_in_plane() * size(2);
    const Value column{b.emit(Op::Invocation, kInt, {}, 0)};
    const Value row{b.emit(Op::Invocation, kInt, {}, 1)};
    const Value is_in_columns = column < columns;
    const Value is_in_grid = is_in_columns && row < rows;

    // All of a workgroup must reach a barrier, so then those past the grid compute its last tile for nothing.
    const bool meets_others = contains(old, block, Op::Barrier);
    if (!meets_others) b.begin_if(is_in_grid.id);
    place_column(meets_others ? min(column, columns - 1) : column);
    place_row(old.signature.grid.rank == 1 ? row * 0 : meets_others ? min(row, rows - 1) : row);
    const Ids yields = Rewriter::rewrite_block(block);
    if (meets_others) b.begin_if(is_in_grid.id);
    store(yields);
    if (old.yields_status) report(std::span(yields).last(2 * static_cast<size_t>(copies())));
    b.end_if();
    return {};
  }

  // `status` is the sites, and then the details. Cells are taken last first, so the first fault is what
  // stays.
  void report(std::span<const Id> status) {
    Value cell{b.integer(0)};
    Value site{b.real(0)};
    Value detail{b.real(0)};
    for (int copy = copies() - 1; copy >= 0; --copy) {
      for (int lane = std::min(old.tile.width, kLanes) - 1; lane >= 0; --lane) {
        const Value x = x_of(copy) + lane;
        const Value own_site = lane_of({status[copy]}, lane);
        const Value is_a_cell = x < size(0);  // and not padding
        const Value has_fault = is_a_cell && own_site > 0;
        cell = select(has_fault, row_of(copy) * size(0) + x, cell);
        site = select(has_fault, own_site, site);
        detail = select(has_fault, lane_of({status[copies() + copy]}, lane), detail);
      }
    }
    b.begin_if((site > 0).id);
    b.emit(Op::Report, kVoid, {cell.id, to_int(site).id, detail.id});
    b.end_if();
  }

  int size_of(Kind /*kind*/) override { return 1; }

  Value start_of(int /*output*/) override { return {b.integer(0)}; }

  void write(int output, Value address, Value data) override {
    b.emit(Op::BufferStore, kVoid, {(data.type().lanes == 1 ? address : address >> 2).id, data.id}, output);
  }
};

}  // namespace

Workgroup choose_workgroup(const Function& fn) {
  const auto [width, height, depth] = fn.signature.grid.size;
  const auto side_for = [](int tiles) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::min(tiles, kSquareSide))));
  };
  const int columns = side_for((width + fn.tile.width - 1) / fn.tile.width);
  const int rows = side_for((height + fn.tile.rows - 1) / fn.tile.rows * depth);
  if (rows <= columns) return {kWorkgroupSize / rows, rows};
  return {columns, kWorkgroupSize / columns};
}

void launch_invocations(Function& fn) {
  LOCKSTEP_PASS(fn);
  fn = InvocationLauncher(fn).run();
}

}  // namespace lockstep::passes
