#include "arrays/view.h"

#include <gmock/gmock.h>

#include <cmath>
#include <vector>

#include "support/refusal.h"

namespace lockstep::arrays {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Numbers = std::vector<double>;
using Cuts = std::vector<Cut>;

View rows(const Numbers& shape) { return dense(shape, Order::RowMajor); }

std::vector<int> positions(const View& view) {
  std::vector<int> all(view.cells());
  for (int i = 0; i < view.cells(); ++i) all[i] = view.position_of(i);
  return all;
}

TEST(View, DenseStridesFollowTheOrder) {
  EXPECT_THAT(rows({7, 5, 3, 2}).strides, ElementsAre(30, 6, 2, 1));
  EXPECT_THAT(dense(Numbers{7, 5, 3, 2}, Order::ColumnMajor).strides, ElementsAre(1, 7, 35, 105));
}

TEST(View, RefusesShapesByCause) {
  EXPECT_THAT(refusal([] { rows({}); }), HasSubstr("1 to 4 axes, not 0"));
  EXPECT_THAT(refusal([] { rows({1, 1, 1, 1, 1}); }), HasSubstr("1 to 4 axes, not 5"));
  EXPECT_THAT(refusal([] { rows({3, -1}); }), HasSubstr("not -1"));
  EXPECT_THAT(refusal([] { rows({2.5}); }), HasSubstr("not 2.5"));
  EXPECT_THAT(refusal([] { rows({NAN}); }), HasSubstr("not NaN"));
  EXPECT_THAT(refusal([] { rows({INFINITY}); }), HasSubstr("too large"));
  EXPECT_THAT(refusal([] { rows({65536, 65536}); }), HasSubstr("4294967296 elements is too large"));
}

TEST(View, SlicesStepEitherWayAndIndicesDropTheirAxis) {
  const View matrix = rows({3, 5});
  EXPECT_THAT(positions(slice(matrix, Cuts{{1, 3}, {0, 5, 2}})), ElementsAre(5, 7, 9, 10, 12, 14));
  EXPECT_THAT(positions(slice(matrix, Cuts{{2}})), ElementsAre(10, 11, 12, 13, 14));
  EXPECT_THAT(positions(slice(matrix, Cuts{{.step = -1}, {.start = 3, .is_index = true}})),
              ElementsAre(13, 8, 3));
  EXPECT_THAT(positions(slice(matrix, Cuts{{0, 1, 500'000'000}, {4, 0, -3}})), ElementsAre(4, 1));
}

TEST(View, RefusesSlicesByCause) {
  const auto error = [](const Cuts& cuts) { return refusal([&] { slice(rows({3, 5}), cuts); }); };
  EXPECT_THAT(error({{}, {0, 6}}),
              HasSubstr("stop of a slice along axis 1 must be a whole number from 0 to 5"));
  EXPECT_THAT(error({{-1, 2}}), HasSubstr("start of a slice along axis 0"));
  EXPECT_EQ(slice(rows({3, 5}), Cuts{{2, 2}}).cells(), 0);
  EXPECT_THAT(error({{0, 2, -1}}), HasSubstr("runs against its step"));
  EXPECT_THAT(error({{0, 2, 0}}), HasSubstr("cannot be 0"));
  EXPECT_THAT(error({{}, {}, {}}), HasSubstr("for 3 axes, but the array has 2"));
  EXPECT_THAT(error(Cuts(2, {.start = 0, .is_index = true})), HasSubstr("at least one axis"));
}

TEST(View, TransposesAndMovesAxes) {
  const View cube = rows({2, 3, 4});
  EXPECT_THAT(transpose(cube).strides, ElementsAre(1, 4, 12, 0));
  EXPECT_THAT(transpose(cube, Numbers{1, 0, 2}).shape, ElementsAre(3, 2, 4, 0));
  EXPECT_THAT(move_axis(cube, 2, 0).shape, ElementsAre(4, 2, 3, 0));
  EXPECT_EQ(move_axis(move_axis(cube, 2, 0), 0, 2), cube);
  EXPECT_THAT(refusal([&] {
                transpose(cube, Numbers{0, 0, 1});
              }),
              HasSubstr("each of the array's 3 axes once"));
  EXPECT_THAT(refusal([&] { transpose(cube, Numbers{1, 0}); }), HasSubstr("each of the array's 3 axes once"));
}

TEST(View, CoalescingKeepsTheCellsAndTheirOrder) {
  const View cube = rows({2, 3, 4});
  const std::vector<std::pair<View, int>> ranks = {{cube, 1},
                                                   {slice(cube, Cuts{{}, {}, {0, 4, 2}}), 1},
                                                   {slice(cube, Cuts{{}, {1, 3}}), 2},
                                                   {slice(cube, Cuts{{1, 2}, {2, 3}, {3, 4}}), 1},
                                                   {transpose(cube), 3}};
  for (const auto& [view, rank] : ranks) {
    EXPECT_EQ(coalesce(view).rank, rank);
    EXPECT_EQ(positions(coalesce(view)), positions(view));
  }
  EXPECT_TRUE(is_contiguous(slice(cube, Cuts{{1, 2}, {1, 3}})));
  EXPECT_FALSE(is_contiguous(slice(cube, Cuts{{}, {}, {0, 4, 2}})));
}

}  // namespace
}  // namespace lockstep::arrays
