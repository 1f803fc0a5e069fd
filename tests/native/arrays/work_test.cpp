// What reductions and placements ask of a backend. tests/cases/device-array-model.js checks their values.
#include <gmock/gmock.h>

#include "arrays/place.h"
#include "arrays/reduce.h"
#include "arrays/sort.h"
#include "support/fakes.h"

namespace lockstep::arrays {
namespace {

using Numbers = std::vector<double>;

class ArrayWork : public testing::Test {
 protected:
  Array make(const Numbers& shape, const std::vector<Cut>& cuts = {}, CellType type = CellType::Float) {
    Array array = arrays::allocate(device, type, dense(shape, Order::RowMajor));
    array.view = slice(array.view, cuts);
    return array;
  }

  void write(const Array& target) {
    runtime::ArrayType type{.layout = layout_of(target.view), .element = ir::Element::Float32};
    runtime::lay_out(type, device.target());
    auto values = std::make_shared<runtime::Storage>(device, type,
                                                     device.allocate(type, runtime::Backend::Contents::Any));
    place(forms, runtime::Argument::of(std::move(values)), target, pending);
  }

  size_t take_runs() { return std::exchange(device.ints, {}).size(); }

  runtime::testing::FakeHost host;
  runtime::testing::FakeBackend device{{.language = ir::Language::Glsl100, .max_texture_size = 4096}, host};
  BuiltinForms forms{device};
  runtime::Pending pending{false};
  Builtins builtins{forms, pending};
};

TEST_F(ArrayWork, ReductionsTakeLogarithmicRoundsAndNoReadback) {
  const Array cube = make({512, 64, 64}, {}, CellType::Int);
  reduce(builtins, cube, Method::Max, kAllAxes);
  EXPECT_EQ(take_runs(), 7);
  EXPECT_LT(device.cells, cube.view.cells() / 6);
  EXPECT_THAT(reduce(builtins, cube, Method::ArgMin, 0)[1].view.shape, testing::ElementsAre(64, 64, 0, 0));
  EXPECT_EQ(take_runs(), 3 + 3);
  EXPECT_EQ(device.waits, 0);
}

TEST_F(ArrayWork, RunningSumsComputeLittleMoreThanTheirCells) {
  const Array list = make({1 << 21});
  reduce(builtins, list, Method::CumulativeSum, kAllAxes);
  EXPECT_LT(device.cells, 1.3 * list.view.cells());
  EXPECT_EQ(device.waits, 0);
}

TEST_F(ArrayWork, ASortMergesOnceForEachDoublingOfARow) {
  sorted_positions(builtins, make({64 * 1000}), {.row_length = 64});
  EXPECT_EQ(take_runs(), 1 + 6);
  EXPECT_EQ(device.waits, 0);
}

TEST_F(ArrayWork, NoSizeOrOffsetCostsACompile) {
  reduce(builtins, make({40, 300}, {{10, 30}, {100, 300, 2}}), Method::ArgMax, 1);
  const int programs = device.loads;
  for (const double side : {3, 64, 1001, 4000}) {
    reduce(builtins, make({side, side}, {{1}, {.step = -1}}), Method::ArgMax, 0);
    reduce(builtins, make({side}, {{2}}), Method::ArgMax, kAllAxes);
  }
  EXPECT_EQ(device.loads, programs);
}

TEST_F(ArrayWork, AResultNeverSharesItsArgumentsStorage) {
  const Array one = make({1});
  EXPECT_NE(reduce(builtins, one, Method::Sum, 0)[0].storage, one.storage);
  EXPECT_NE(reduce(builtins, one, Method::CumulativeSum, 0)[0].storage, one.storage);
}

TEST_F(ArrayWork, ASparseViewIsWrittenCellByCell) {
  write(make({1000, 1000}, {{}, {7, 9}}));
  EXPECT_EQ(device.cells, 0);
  ASSERT_EQ(device.moves.size(), 2000);
  EXPECT_THAT(device.moves.back(), testing::FieldsAre(999 * 4 + 1, 999'008));
}

TEST_F(ArrayWork, ADenseViewCostsItsReachAndNotItsStorage) {
  write(make({1000, 1000}, {{501, 511}, {1, 999}}));
  EXPECT_THAT(device.moves, testing::IsEmpty());
  EXPECT_EQ(device.cells, 2 * 10'000);
}

TEST_F(ArrayWork, AWholeArrayIsCopiedAsItLies) {
  write(make({1000, 1000}));
  EXPECT_EQ(take_runs(), 0);
  EXPECT_EQ(device.cells, 1'000'000);
}

TEST_F(ArrayWork, WebGL1RefusesAnArrayThatItCannotAddress) {
  EXPECT_THAT(refusal([&] { make({4097, 4097}); }), testing::HasSubstr("too large for WebGL1"));
}

}  // namespace
}  // namespace lockstep::arrays
