// What reductions and placements ask of a backend. tests/cases/device-array-model.js checks their values.
#include <gmock/gmock.h>

#include "arrays/place.h"
#include "arrays/reduce.h"
#include "support/refusal.h"

namespace lockstep::arrays {
namespace {

using Numbers = std::vector<double>;

/// A WebGL1 device that compiles each kernel, and only counts what it is then asked to do.
class Counter final : public runtime::Backend, public runtime::Host, public Mover {
 public:
  int passes = 0;
  int programs = 0;
  int readbacks = 0;
  int64_t cells = 0;  ///< computed or copied
  std::vector<Move> moves;

  [[nodiscard]] const Traits& traits() const override { return traits_; }
  runtime::BufferRef allocate(const runtime::ArrayType& type, Contents /*contents*/) override {
    return std::make_shared<Nowhere>(type);
  }
  void upload(runtime::HostValue /*array*/, runtime::Buffer& /*buffer*/) override {}
  runtime::HostValue download(runtime::Buffer& /*buffer*/, Wait /*wait*/) override { return readbacks++; }
  void run(runtime::Executable& /*executable*/, const runtime::Launch& launch) override {
    EXPECT_TRUE(launch.outputs.front()->type.layout.is_wrapped());
    ++passes;
    cells += launch.grid.size[0];
  }

  void copy(runtime::HostValue /*array*/, const ir::Layout& /*layout*/, int32_t* /*words*/) override {}
  double element(runtime::HostValue /*array*/, int /*position*/) override { return 0; }
  int find_nonzero(runtime::HostValue /*array*/, const ir::Layout& /*layout*/) override { return -1; }
  std::string describe(runtime::HostValue /*value*/) override { return ""; }

  void copy(const runtime::Buffer& /*source*/, runtime::Buffer& /*target*/, int first, int count) override {
    EXPECT_EQ((first | count) % ir::kLanes, 0);
    cells += count;
  }
  void scatter(const runtime::Buffer& /*source*/, runtime::Buffer& /*target*/,
               std::span<const Move> some) override {
    EXPECT_LE(some.size(), kMovesAtOnce);
    moves.insert(moves.end(), some.begin(), some.end());
  }

 private:
  struct Nowhere final : runtime::Buffer {
    using Buffer::Buffer;
    [[nodiscard]] int address() const override { return 0; }
  };

  std::shared_ptr<runtime::Executable> make_executable(const compile::Pass& pass) override {
    ++programs;
    return std::make_shared<runtime::Executable>(pass.code);
  }

  Traits traits_ = {
      .target = {.language = ir::Language::Glsl100, .max_texture_size = 4096, .cuts_loops = true}};
};

class ArrayWork : public testing::Test {
 protected:
  Array make(const Numbers& shape, const std::vector<Cut>& cuts = {}, CellType type = CellType::Float) {
    Array array = arrays::allocate(device, type, dense(shape, Order::RowMajor));
    array.view = slice(array.view, cuts);
    return array;
  }

  void write(const Array& target) {
    const std::span<const int> shape = std::span(target.view.shape).first(target.view.rank);
    const runtime::ArrayType type =
        runtime::array_type(runtime::Element::Float, shape, false, device.traits().target, false);
    place(builtins, device, device.allocate(type, runtime::Backend::Contents::Any), target);
  }

  Counter device;
  Builtins builtins{device, device};
};

TEST_F(ArrayWork, ReductionsTakeLogarithmicPassesAndNoReadback) {
  const Array cube = make({512, 64, 64}, {}, CellType::Int);
  extreme(builtins, cube, kAllAxes, Extreme::Max);
  EXPECT_EQ(std::exchange(device.passes, 0), 7);
  EXPECT_LT(device.cells, cube.view.cells() / 6);
  EXPECT_THAT(locate_extreme(builtins, cube, 0, Extreme::Min).index.view.shape,
              testing::ElementsAre(64, 64, 0, 0));
  EXPECT_EQ(std::exchange(device.passes, 0), 3 + 3);
  cumulative_sum(builtins, make({512, 64}), 0);
  EXPECT_EQ(device.passes, 3);
  EXPECT_EQ(device.readbacks, 0);
}

TEST_F(ArrayWork, NoSizeOrOffsetCostsACompile) {
  locate_extreme(builtins, make({40, 300}, {{10, 30}, {100, 300, 2}}), 1, Extreme::Max);
  const int programs = device.programs;
  for (const double side : {3, 64, 1001, 4000}) {
    locate_extreme(builtins, make({side, side}, {{1}, {.step = -1}}), 0, Extreme::Max);
    locate_extreme(builtins, make({side}, {{2}}), kAllAxes, Extreme::Max);
  }
  EXPECT_EQ(device.programs, programs);
}

TEST_F(ArrayWork, AResultNeverSharesItsArgumentsStorage) {
  const Array one = make({1});
  EXPECT_NE(sum(builtins, one, 0).storage, one.storage);
  EXPECT_NE(cumulative_sum(builtins, one, 0).storage, one.storage);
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
  EXPECT_EQ(device.passes, 0);
  EXPECT_EQ(device.cells, 1'000'000);
}

TEST_F(ArrayWork, WebGL1RefusesAnArrayThatItCannotAddress) {
  EXPECT_THAT(refusal([&] { make({4097, 4097}); }), testing::HasSubstr("too large for WebGL1"));
}

}  // namespace
}  // namespace lockstep::arrays
