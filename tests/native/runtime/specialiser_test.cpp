#include "runtime/specialiser.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "runtime/fits.h"
#include "support/fakes.h"

namespace lockstep::runtime::testing {
namespace {

using Numbers = ir::Input::Numbers;

/// The signatures that a kernel would compile.
class Forms {
 public:
  explicit Forms(const Settings& settings = {}, const ir::Target& target = kWebGl2)
      : backend_(target, host_), specialiser_(settings, target) {}

  ir::Signature take(const OwnRequest& own) {
    const Request& call = own.request;
    for (const Argument* input : call.inputs) {
      if (input->storage) input->storage->settle_on(backend_);
    }
    const auto found =
        std::ranges::find_if(all_, [&](const ir::Signature& form) { return fits(form, call); });
    if (found != all_.end()) return *found;
    all_.push_back(specialiser_.specialise(call));
    EXPECT_TRUE(fits(all_.back(), call));
    return all_.back();
  }

  ir::Input scalar(double value) { return take(OwnRequest(number(value))).inputs[0]; }
  [[nodiscard]] size_t count() const { return all_.size(); }

 private:
  FakeHost host_;
  FakeBackend backend_;
  Specialiser specialiser_;
  std::vector<ir::Signature> all_;
};

std::pair<double, double> range_of(const ir::Input& input) { return {input.min, input.max}; }

/// 8 by 8, of a list of `length`.
Argument view(Backend& backend, int length, int offset, int row_stride, int column_stride) {
  const ArrayType list = list_type(ir::Element::Float32, length, backend.target());
  Argument argument = Argument::of(std::make_shared<Storage>(backend, list, nullptr, HostRef::borrow(1)));
  argument.view = std::make_unique<ArrayType>(list);
  argument.view->layout = {
      .rank = 2, .shape = {8, 8}, .strides = {row_stride, column_stride}, .offset = offset};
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
  FakeHost host;
  FakeBackend cpu({}, host);
  ArrayType cube = host_array({2, 32, 256}).type();
  lay_out(cube, cpu.target());
  Forms forms({}, cpu.target());
  forms.take(OwnRequest(Argument::of(std::make_shared<Storage>(cpu, cube, nullptr, HostRef::borrow(1)))));
  const ir::Input staggered = forms.take(OwnRequest(host_array({2, 32, 256}))).inputs[0];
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
    return forms.take(OwnRequest(number(value), host_array({100, 96}))).inputs[0];
  };
  EXPECT_EQ(range_of(bound(96)), std::pair(96.0, 96.0));
  EXPECT_EQ(range_of(bound(97)), std::pair(0.0, 32767.0));
  EXPECT_EQ(range_of(bound(100)), std::pair(0.0, 32767.0));
  EXPECT_EQ(forms.count(), 2);

  EXPECT_EQ(Forms().take(OwnRequest(number(70), host_array({4900}))).inputs[0].max, 70);
  EXPECT_EQ(Forms().take(OwnRequest(number(8), host_array({8}))).inputs[0].max, 32767);
}

TEST(Specialiser, OnlyWhatChangedSizeTurnsDynamic) {
  Forms forms;
  forms.take(OwnRequest(host_array({10}), host_array({10})));
  const ir::Signature second = forms.take(OwnRequest(host_array({20}), host_array({10})));
  EXPECT_TRUE(second.inputs[0].dynamic_shape);
  EXPECT_FALSE(second.inputs[1].dynamic_shape);
  EXPECT_FALSE(second.grid.dynamic);

  for (int length = 1; length < 50; ++length) {
    forms.take(OwnRequest(host_array({length}), host_array({10})).on({1, {length, 1, 1}}));
  }
  EXPECT_EQ(forms.count(), 3);
}

TEST(Specialiser, DynamicSettingsSpareTheFirstRecompile) {
  Forms forms({.dynamic_arguments = true, .dynamic_output = true});
  for (int length = 1; length < 9; ++length)
    forms.take(OwnRequest(host_array({length})).on({1, {length, 1, 1}}));
  EXPECT_EQ(forms.count(), 1);
}

TEST(Specialiser, AnArrayFitsOnlyAFormWhoseRangeHoldsIt) {
  Forms forms;
  EXPECT_EQ(forms.take(OwnRequest(host_array({4}, ir::Element::Int16))).inputs[0].max, 32767);
  EXPECT_EQ(forms.take(OwnRequest(host_array({4}, ir::Element::Uint8))).inputs[0].max, 32767);
  EXPECT_EQ(forms.take(OwnRequest(host_array({4}, ir::Element::Uint16))).inputs[0].max, 65535);
  EXPECT_EQ(forms.take(OwnRequest(host_array({4}))).inputs[0].numbers, Numbers::Fraction);
}

TEST(Specialiser, AViewMayMoveButKeepsItsUnitStride) {
  FakeHost host;
  FakeBackend backend(kWebGl2, host);
  EXPECT_TRUE(Forms().take(OwnRequest(view(backend, 64, 0, 8, 1))).inputs[0].aligned);

  Forms forms;
  EXPECT_FALSE(forms.take(OwnRequest(view(backend, 256, 0, 16, 1))).inputs[0].aligned);
  forms.take(OwnRequest(view(backend, 256, 3, 9, 1)));
  EXPECT_EQ(forms.count(), 1);
  EXPECT_EQ(forms.take(OwnRequest(view(backend, 256, 0, 1, 16))).inputs[0].layout.strides[1], 16);
}

TEST(Specialiser, AConstantIsCompiledIn) {
  Forms forms;
  for (const double value : {2.5, double{NAN}, 2.5, double{NAN}})
    forms.take(OwnRequest(number(value)).with_constants(1));
  EXPECT_EQ(forms.count(), 2);
  EXPECT_EQ(forms.take(OwnRequest(number(3)).with_constants(1)).inputs[0].value, 3);
}

TEST(Specialiser, ScalarsThatKeepFlippingSettleWithinTheCache) {
  const std::array values = {0.0, 1.0, 0.25, -3.0, 96.0, 1e5, 4e9, -1e20};
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::mt19937 random(seed);
    const auto any = [&] { return number(values[random() % values.size()]); };
    Forms forms;
    for (int call = 0; call < 500; ++call)
      forms.take(OwnRequest(any(), any(), any(), any(), any(), host_array({96})));
    EXPECT_LE(forms.count(), 12) << "seed " << seed;
  }
}

}  // namespace
}  // namespace lockstep::runtime::testing
