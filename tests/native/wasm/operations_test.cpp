#include <cmath>

#include "wasm/module.h"

namespace lockstep::wasm {
namespace {

using ir::Kind;
using ir::Op;
using ir::Value;
using enum Op;

class Operations : public Module {
 protected:
  /// Each pair of `numbers` as scalars, as lanes, with a splat, and with a constant on either side.
  void record_all(Kind kind, const std::vector<double>& numbers, const std::vector<Op>& unary,
                  const std::vector<Op>& binary) {
    const auto lanes_from = [&](size_t first) {
      std::vector<double> lanes;
      for (size_t lane = 0; lane < ir::kLanes; ++lane)
        lanes.push_back(numbers[(first + lane) % numbers.size()]);
      return input(kind, lanes);
    };
    for (size_t i = 0; i < numbers.size(); ++i) {
      for (const Value x : {input(kind, {numbers[i]}), lanes_from(i)}) {
        for (const Op op : unary) record(apply(op, x));
        for (size_t j = 0; j < numbers.size(); ++j) {
          const Value constant = value(b.constant({kind}, numbers[j]));
          for (const Value y : {input(kind, {numbers[j]}), lanes_from(j), constant}) {
            for (const Op op : binary) record(apply(op, x, y));
            record(!equal(x, y));
          }
          for (const Op op : binary) record(apply(op, constant, x));
        }
      }
    }
    expect_as_interpreted();
  }

  Value pack(const std::vector<Value>& lanes) {
    ir::Ids ids;
    for (const Value lane : lanes) ids.push_back(lane.id);
    return value(b.emit(Pack, {lanes[0].type().kind, ir::kLanes}, ids));
  }
};

TEST_F(Operations, OnInts) {
  record_all(
      Kind::Int, {0, 1, -1, 7, -33, 0x7fffffff, -0x1p31}, {Neg, Abs, ToFloat, UintToFloat},
      {Add, Sub, Mul, Min, Max, MinU, BitAnd, BitOr, BitXor, Shl, Shr, ShrU, Less, LessEqual, Equal, LessU});
}

TEST_F(Operations, OnFloats) {
  record_all(Kind::Float, {0, 1, -2.5, 0.3, 3e38, -INFINITY, NAN},
             {Neg, Abs, Sqrt, Floor, Ceil, Trunc, Nearest, IsNan},
             {Add, Sub, Mul, Div, Min, Max, Less, LessEqual, Equal});
}

TEST_F(Operations, OnBools) { record_all(Kind::Bool, {0, 1, 1, 0, 1}, {Not, Any}, {And, Or, Equal}); }

TEST_F(Operations, DivideAll32Bits) {
  record_all(Kind::Int,
             {1, 2, 3, 7, 64, 641, 1000003, 0x7fffffff, 0x1p31, 0x1p31 + 1, 0x1p32 - 2, 0x1p32 - 1}, {},
             {QuotU, RemU});
}

TEST_F(Operations, ConvertBetweenKinds) {
  for (const Value x : {input(Kind::Float, {-2.75}), input(Kind::Float, {0.5, -7.9, 2e9, -0x1p31})}) {
    record(to_int(x));
    record(apply(BitsFloat, apply(FloatBits, x) + 1));
  }
  expect_as_interpreted();
}

TEST_F(Operations, NeverTrap) {
  for (const Value zero : {input(Kind::Int, {0}), input(Kind::Int, {0, 0, 0, 0}), value(b.integer(0))}) {
    discard(apply(QuotU, argument(1), zero));
    discard(apply(RemU, argument(1), zero));
  }
  discard(to_int(input(Kind::Float, {NAN})));
  discard(to_int(input(Kind::Float, {NAN, 1e30, -INFINITY, 0})));
  record(argument(0));
  EXPECT_EQ(run_in_node(), std::vector{kArguments[0]});
}

TEST_F(Operations, SelectByScalarsAndByLanes) {
  const Value x = input(Kind::Float, {1.5, NAN, -3, 4});
  const Value mask = input(Kind::Bool, {1, 1, 0, 0});
  for (const Value condition :
       {input(Kind::Bool, {0}), input(Kind::Bool, {1}), input(Kind::Bool, {1, 0, 0, 1})}) {
    record(select(condition, x, x * 2));
    record(select(condition, x, 0));
    record(select(condition, 0, x));
    record(select(condition, param(ir::kFloat, 2.5), 9));
    record(condition && !mask);
    record(!condition && mask);
  }
  expect_as_interpreted();
}

TEST_F(Operations, PackFromEverySortOfLane) {
  for (const Kind kind : {Kind::Int, Kind::Float, Kind::Bool}) {
    const Value loaded = input(kind, {21});
    const std::vector<Value> sorts = {value(b.extract(input(kind, {1, 0, 3, 4}).id, 1)),
                                      value(b.extract(input(kind, {0, 6, 7, 8}).id, 3)),
                                      value(b.extract(input(kind, {9, 0, 11, 0}).id, 2)),
                                      loaded,
                                      input(kind, {0}),
                                      value(b.constant({kind}, 1)),
                                      param({kind}, 1)};
    const size_t count = sorts.size();
    for (size_t i = 0; i < count * count * count * count; i += 5) {
      record(pack({sorts[i % count], sorts[i / count % count], sorts[i / count / count % count],
                   sorts[i / count / count / count]}));
    }
    for (const Value scalar : sorts) {
      record(scalar);
      record(value(b.emit(Splat, {kind, ir::kLanes}, {scalar.id})));
    }
  }
  record(value(b.emit(Ramp, {Kind::Int, ir::kLanes}, {argument(2).id}, -3)));
  expect_as_interpreted();
}

}  // namespace
}  // namespace lockstep::wasm
