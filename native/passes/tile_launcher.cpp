#include "passes/tile_launcher.h"

#include "passes/positions.h"

namespace lockstep::passes {

using namespace ir;

void TileLauncher::place_column(Value column) {
  const int width = old.tile.width;
  x_ = column * width;
  if (width > kLanes) x_ = min(x_, output_pitch(b, false, PitchIn::Cells) - width);
  map_leaves(Op::Thread, 0, x_.id);
}

Value TileLauncher::rows_of_tiles_in_plane() {
  return apply(Op::QuotU, size(1) + (old.tile.rows - 1), old.tile.rows);
}

void TileLauncher::place_row(Value row) {
  const int rows = old.tile.rows;
  const Value per_plane = rows_of_tiles_in_plane();
  const Value z = old.signature.grid.rank == 3 ? apply(Op::QuotU, row, per_plane) : row * 0;
  Value y = row - z * per_plane;
  if (rows > 1) y = min(y * rows, size(1) - rows);
  map_leaves(Op::Thread, 1, y.id);
  map_leaves(Op::Thread, 2, z.id);
  row_ = z * size(1) + y;
}

Value TileLauncher::row_of(int copy) {
  const int rows_down = copy / vectors();
  return row_ + rows_down;
}

Id TileLauncher::rewrite(Id id) {
  if (old[id].op != Op::Put) return copy(id);
  const Value data = value(old[id].args[1]);
  const Value offset = value(old[id].args[0]) * size_of(data.type().kind);
  write(0, start_of(0) + offset, data);
  return kNone;
}

void TileLauncher::store(const Ids& yields) {
  if (old.signature.role == Role::Procedure) return;
  size_t first = 0;
  for (int output = 0; output < std::ssize(old.outputs); ++output) {
    const int components = old.outputs[output].components;
    const Value buffer = start_of(output);
    for (int copy = 0; copy < copies(); ++copy) {
      std::vector<Value> cell;
      for (int i = 0; i < components; ++i)
        cell.push_back({yields[first + static_cast<size_t>(i) * copies() + copy]});
      store_cells(output, buffer, copy, cell);
    }
    first += static_cast<size_t>(components) * copies();
  }
}

void TileLauncher::store_cells(int output, Value buffer, int copy, const std::vector<Value>& cell) {
  const Value x = x_of(copy);
  const Value row = row_of(copy);
  const bool is_colour = old.signature.graphical;
  const int cell_size =
      is_colour ? size_of(Kind::Int) : size_of(cell[0].type().kind) * (cell.size() == 1 ? 1 : kLanes);
  const Value row_start = buffer + row * output_pitch(b, cell.size() > 1, PitchIn::Cells) * cell_size;
  const Value address = row_start + x * cell_size;
  if (cell.size() == 1) return write(output, address, cell[0]);

  // Rows of pixels and of vectors are not padded, so lanes past the edge must not be written.
  const Value pixels = is_colour ? as_pixels(cell) : Value{};
  const Grid& grid = old.signature.grid;
  const bool is_ragged = grid.dynamic || grid.size[0] % kLanes != 0;
  if (is_colour && !is_ragged) return write(output, address, pixels);
  for (int lane = 0; lane < cell[0].type().lanes; ++lane) {
    if (is_ragged && lane > 0) b.begin_if((x + lane < size(0)).id);
    const auto component = [&](size_t i) { return lane_of(cell[std::min(i, cell.size() - 1)], lane); };
    const Value data = is_colour ? lane_of(pixels, lane) : pack_lanes(kLanes, component);
    write(output, address + lane * cell_size, data);
    if (is_ragged && lane > 0) b.end_if();
  }
}

Value TileLauncher::as_pixels(const std::vector<Value>& channels) const {
  Value pixels;
  for (int i = 0; i < kLanes; ++i) {
    const Value scaled = min(channels[i] * 255 + channel_bias_, 255);
    const Value byte = to_int(select(channels[i] > 0, scaled, 0)) << 8 * i;
    pixels = i == 0 ? byte : pixels | byte;
  }
  return pixels;
}

}  // namespace lockstep::passes
