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

Bands::Bands(const Band& area, double most, int step)
    : area_(area),
      band_columns_(band_extent(most / std::min(area.rows, step), area.columns, step)),
      band_rows_(band_extent(most / area.columns, area.rows, step)) {}

int Bands::size() const { return parts(area_.columns, band_columns_) * parts(area_.rows, band_rows_); }

Band Bands::operator[](int index) const {
  const int across = parts(area_.columns, band_columns_);
  const int column = index % across * band_columns_;
  const int row = index / across * band_rows_;
  return {area_.column + column, area_.row + row, std::min(band_columns_, area_.columns - column),
          std::min(band_rows_, area_.rows - row)};
}

}  // namespace lockstep::runtime
