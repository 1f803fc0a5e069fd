#include "runtime/specialiser.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "runtime/fakes.h"

namespace lockstep::runtime::testing {
namespace {

using Numbers = ir::Input::Numbers;

/// The signatures that a kernel would compile.
class Forms {
 public:
  explicit Forms(const Settings& settings = {}) : specialiser_(settings, kWebGl2) {}

  ir::Signature take(const Request& call) {
    const auto found =
        std::ranges::find_if(all_, [&](const ir::Signature& form) { return fits(form, call); });
    if (found != all_.end()) return *found;
    all_.push_back(specialiser_.specialise(call));
    EXPECT_TRUE(fits(all_.back(), call));
    return all_.back();
  }

  ir::Input scalar(double value) { return take(request({number(value)})).inputs[0]; }
  [[nodiscard]] size_t count() const { return all_.size(); }

 private:
  Specialiser specialiser_;
  std::vector<ir::Signature> all_;
};

std::pair<double, double> range_of(const ir::Input& input) { return {input.min, input.max}; }

/// 8 by 8, of `buffer`.
Argument view(const BufferRef& buffer, int offset, int row_stride, int column_stride) {
  Argument argument = host_array({8, 8});
  argument.buffer = buffer;
  argument.is_view = true;
  argument.type.layout.offset = offset;
  argument.type.layout.strides = {row_stride, column_stride};
  return argument;
}

TEST(Specialiser, AWholeNumberStartsInTheTightestClass) {
  EXPECT_EQ(range_of(Forms().scalar(7)), std::pair(0.0, 32767.0));
  EXPECT_EQ(range_of(Forms().scalar(-7)), std::pair(-32767.0, 32767.0));
  EXPECT_EQ(range_of(Forms().scalar(40000)), std::pair(-0x1p31, 0x1p31 - 1));
  EXPECT_EQ(range_of(Forms().scalar(0x1p31)), std::pair(0.0, 0x1p32 - 1));
  EXPECT_EQ(Forms().scalar(0x1p32).numbers, Numbers::Fraction);
  EXPECT_FALSE(Forms().scalar(7).value);
}

TEST(Specialiser, StaggeredRowsNeedAFormOfTheirOwn) {
  Forms forms;
  Argument cube = host_array({2, 32, 256});
  forms.take(request({cube}));
  stagger_rows(cube.type);
  const ir::Input staggered = forms.take(request({cube})).inputs[0];
  EXPECT_EQ(staggered.layout.strides, (std::array{32 * 272, 272, 1, 0}));
  EXPECT_FALSE(staggered.dynamic_shape);
  EXPECT_EQ(forms.count(), 2);
}

TEST(Specialiser, AnOutgrownClassBecomesInt32AndThenAny) {
  Forms forms;
  forms.scalar(7);
  EXPECT_EQ(range_of(forms.scalar(-1)), std::pair(-0x1p31, 0x1p31 - 1));
  EXPECT_EQ(forms.scalar(0x1p31).numbers, Numbers::Any);
}

TEST(Specialiser, AFractionalFormTakesNoWholeNumber) {
  Forms forms;
  EXPECT_EQ(forms.scalar(0.5).numbers, Numbers::Fraction);
  EXPECT_EQ(forms.scalar(16777217).numbers, Numbers::Whole);
  for (const double value : {1.5, 3.0, double{NAN}, double{INFINITY}, -2.0}) forms.scalar(value);
  EXPECT_EQ(forms.count(), 2);
}

TEST(Specialiser, ANumberThatEqualsAnExtentIsASize) {
  Forms forms;
  const auto bound = [&](double value) {
    return forms.take(request({number(value), host_array({100, 96})})).inputs[0];
  };
  EXPECT_EQ(range_of(bound(96)), std::pair(96.0, 96.0));
  EXPECT_EQ(range_of(bound(97)), std::pair(0.0, 32767.0));
  EXPECT_EQ(range_of(bound(100)), std::pair(0.0, 32767.0));
  EXPECT_EQ(forms.count(), 2);

  EXPECT_EQ(Forms().take(request({number(70), host_array({4900})})).inputs[0].max, 70);
  EXPECT_EQ(Forms().take(request({number(8), host_array({8})})).inputs[0].max, 32767);
}

TEST(Specialiser, OnlyWhatChangedSizeTurnsDynamic) {
  Forms forms;
  forms.take(request({host_array({10}), host_array({10})}));
  const ir::Signature second = forms.take(request({host_array({20}), host_array({10})}));
  EXPECT_TRUE(second.inputs[0].dynamic_shape);
  EXPECT_FALSE(second.inputs[1].dynamic_shape);
  EXPECT_FALSE(second.grid.dynamic);

  for (int length = 1; length < 50; ++length) {
    forms.take(request({host_array({length}), host_array({10})}, {1, {length, 1, 1}}));
  }
  EXPECT_EQ(forms.count(), 3);
}

TEST(Specialiser, DynamicSettingsSpareTheFirstRecompile) {
  Forms forms({.dynamic_arguments = true, .dynamic_output = true});
  for (int length = 1; length < 9; ++length) forms.take(request({host_array({length})}, {1, {length, 1, 1}}));
  EXPECT_EQ(forms.count(), 1);
}

TEST(Specialiser, AnArrayFitsOnlyAFormWhoseRangeHoldsIt) {
  Forms forms;
  EXPECT_EQ(forms.take(request({host_array({4}, Element::Int16)})).inputs[0].max, 32767);
  EXPECT_EQ(forms.take(request({host_array({4}, Element::Uint8)})).inputs[0].max, 32767);
  EXPECT_EQ(forms.take(request({host_array({4}, Element::Uint16)})).inputs[0].max, 65535);
  EXPECT_EQ(forms.take(request({host_array({4})})).inputs[0].numbers, Numbers::Fraction);
}

TEST(Specialiser, AViewMayMoveButKeepsItsUnitStride) {
  FakeBackend backend(kWebGl2);
  const BufferRef exact = backend.allocate(host_array({64}).type, Backend::Contents::Any);
  const BufferRef larger = backend.allocate(host_array({256}).type, Backend::Contents::Any);
  EXPECT_TRUE(Forms().take(request({view(exact, 0, 8, 1)})).inputs[0].aligned);

  Forms forms;
  EXPECT_FALSE(forms.take(request({view(larger, 0, 16, 1)})).inputs[0].aligned);
  forms.take(request({view(larger, 3, 9, 1)}));
  EXPECT_EQ(forms.count(), 1);
  EXPECT_EQ(forms.take(request({view(larger, 0, 1, 16)})).inputs[0].layout.strides[1], 16);
}

TEST(Specialiser, AConstantIsCompiledIn) {
  Forms forms;
  for (const double value : {2.5, double{NAN}, 2.5, double{NAN}}) forms.take(request({number(value)}, {}, 1));
  EXPECT_EQ(forms.count(), 2);
  EXPECT_EQ(forms.take(request({number(3)}, {}, 1)).inputs[0].value, 3);
}

TEST(Specialiser, ScalarsThatKeepFlippingSettleWithinTheCache) {
  const std::array values = {0.0, 1.0, 0.25, -3.0, 96.0, 1e5, 4e9, -1e20};
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::mt19937 random(seed);
    const auto any = [&] { return number(values[random() % values.size()]); };
    Forms forms;
    for (int call = 0; call < 500; ++call)
      forms.take(request({any(), any(), any(), any(), any(), host_array({96})}));
    EXPECT_LE(forms.count(), 12) << "seed " << seed;
  }
}

}  // namespace
}  // namespace lockstep::runtime::testing
