#include "runtime/bands.h"

#include <algorithm>

namespace lockstep::runtime {
namespace {

int parts(int whole, int part) { return (whole + part - 1) / part; }

/// About `wanted`, as a multiple of `step` or else all of `extent`.
int band_extent(double wanted, int extent, int step) {
  if (wanted >= extent) return extent;
  return std::min(extent, std::max(step, static_cast<int>(wanted) / step * step));
}

}  // namespace

Bands::Bands(int columns, int rows, double most, int step)
    : columns_(columns),
      rows_(rows),
      band_columns_(band_extent(most / std::min(rows, step), columns, step)),
      band_rows_(band_extent(most / columns, rows, step)) {}

int Bands::size() const { return parts(columns_, band_columns_) * parts(rows_, band_rows_); }

Band Bands::operator[](int index) const {
  const int across = parts(columns_, band_columns_);
  const int column = index % across * band_columns_;
  const int row = index / across * band_rows_;
  return {column, row, std::min(band_columns_, columns_ - column), std::min(band_rows_, rows_ - row)};
}

}  // namespace lockstep::runtime
