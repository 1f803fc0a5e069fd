#pragma once

#include <gtest/gtest.h>

#include "ir/value.h"

namespace lockstep::ir {

/// A function under construction, with a matrix `a` and a number `n` as its inputs.
class Sample : public testing::Test {
 protected:
  Sample() {
    fn.input_names = {"a", "n"};
    fn.signature.inputs.resize(2);
    fn.signature.inputs[0].kind = Input::Kind::Array;
    fn.signature.inputs[0].layout.rank = 2;
  }

  Value value(Id id) { return {id}; }
  Value x() { return value(b.emit(Op::Thread, kNumber)); }
  Value n() { return value(b.param(kNumber, {Param::Source::Scalar, 1})); }
  Value a(Value row, Value column) { return value(b.emit(Op::Load, kNumber, {row.id, column.id})); }

  /// The sum of the first n elements of row x, each made positive.
  void build_row_sum() {
    const Ids carried = b.begin_loop({b.number(0), b.number(0)});
    const Value i = value(carried[0]);
    b.break_if((i >= n()).id, {carried[1]});
    const Value element = a(x(), i);
    b.begin_if((element < 0).id);
    b.begin_else({(-element).id});
    const Value sum = value(carried[1]) + value(b.end_if({element.id})[0]);
    b.finish(b.end_loop({(i + 1).id, sum.id}));
  }

  /// 1, or with a fault 2 if x is less than n.
  void build_early_exit() {
    const int local = b.add_local(Kind::Number);
    const Id scope = b.begin_scope();
    b.store_local(local, b.number(1));
    b.begin_loop();
    b.begin_if((x() >= n()).id);
    b.exit(scope);
    b.end_if();
    b.break_if(b.boolean(true));
    b.end_loop();
    b.fault({}, b.boolean(true), x().id);
    b.store_local(local, b.number(2));
    b.end_scope();
    b.finish({b.load_local(local)});
  }

  Function fn;
  Builder b{fn};
};

}  // namespace lockstep::ir
