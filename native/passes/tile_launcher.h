#pragma once

#include "ir/rewriter.h"

namespace lockstep::passes {

/// What the passes that write results to memory have in common: where a tile lies in the grid, and where its
/// cells go. Tiles are counted in columns and rows, and z continues the rows.
class TileLauncher : public ir::Rewriter {
 protected:
  /// `channel_bias` is added to a colour's channel, from 0 to 255, before it is rounded down to a byte.
  TileLauncher(const ir::Function& fn, double channel_bias) : Rewriter(fn), channel_bias_(channel_bias) {}

  /// How many addresses an element of this kind takes.
  virtual int size_of(ir::Kind kind) = 0;

  virtual ir::Value start_of(int output) = 0;
  virtual void write(int output, ir::Value address, ir::Value data) = 0;

  /// These give the body its Thread coordinates. The last tile of an axis steps back to end at the edge, and
  /// computes some cells a second time.
  void place_column(ir::Value column);
  void place_row(ir::Value row);

  /// Writes each output from what the body yields.
  void store(const ir::Ids& yields);

  ir::Value size(int axis) { return {b.grid_size(ir::kInt, axis)}; }
  ir::Value rows_of_tiles_in_plane();

  /// Each yield of the source has a copy for each vector of the tile, row by row.
  [[nodiscard]] int vectors() const { return std::max(old.tile.width / ir::kLanes, 1); }
  [[nodiscard]] int copies() const { return vectors() * old.tile.rows; }

  /// Of the first cell of a copy.
  ir::Value x_of(int copy) { return x_ + copy % vectors() * ir::kLanes; }
  ir::Value row_of(int copy);

 private:
  ir::Id rewrite(ir::Id id) override;
  void store_cells(int output, ir::Value buffer, int copy, const std::vector<ir::Value>& cell);
  [[nodiscard]] ir::Value as_pixels(const std::vector<ir::Value>& channels) const;

  double channel_bias_;
  ir::Value x_;
  ir::Value row_;
};

}  // namespace lockstep::passes
