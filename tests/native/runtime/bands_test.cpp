#include "runtime/bands.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

namespace lockstep::runtime {
namespace {

void expect_exact_cover(int columns, int rows, double most, int step) {
  const Bands bands({0, 0, columns, rows}, most, step);
  std::vector<int> visits(static_cast<size_t>(columns) * rows);
  for (int i = 0; i < bands.size(); ++i) {
    const Band band = bands[i];
    EXPECT_EQ(band.column % step + band.row % step, 0);
    EXPECT_LE(band.columns * band.rows, std::max<double>(most, step * step));
    for (int cell = 0; cell < band.columns * band.rows; ++cell) {
      ++visits.at((band.row + cell / band.columns) * columns + band.column + cell % band.columns);
    }
  }
  EXPECT_THAT(visits, ::testing::Each(1)) << columns << " x " << rows << " by " << most;
}

TEST(Bands, CoverEveryItemOnceWithinTheBudget) {
  for (const int columns : {1, 7, 64}) {
    for (const int rows : {1, 2, 33}) {
      for (const double most : {0.01, 5.0, 100.0, 1e300}) {
        expect_exact_cover(columns, rows, most, 1);
        expect_exact_cover(columns, rows, most, 2);
      }
    }
  }
}

TEST(Bands, KeepRowsWholeWhenTheyFit) {
  EXPECT_EQ(Bands({0, 0, 10, 10}, 100, 2).size(), 1);
  EXPECT_EQ(Bands({0, 0, 10, 10}, 45, 2)[1], (Band{0, 4, 10, 4}));
  EXPECT_EQ(Bands({3, 7, 10, 10}, 45, 2)[1], (Band{3, 11, 10, 4}));
}

}  // namespace
}  // namespace lockstep::runtime
