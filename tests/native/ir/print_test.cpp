#include "ir/print.h"

#include "ir/sample.h"

namespace lockstep::ir {
namespace {

using Print = Sample;

TEST_F(Print, NumbersValuesInOrderAndWritesLeavesInPlace) {
  build_row_sum();
  EXPECT_EQ(print(fn), R"(%0: num = loop %1: num = 0, %2: num = 0 {
  %3: bool = less_equal n, %1
  break_if %3, %2
  %4: num = load a[thread.x, %1]
  %5: bool = less %4, 0
  %6: num = if %5 {
    %7: num = neg %4
    yield %7
  } else {
    yield %4
  }
  %8: num = add %2, %6
  %9: num = add %1, 1
  next %9, %8
}
return %0
)");
}

TEST_F(Print, NamesScopesLocalsAndFaults) {
  build_early_exit();
  EXPECT_EQ(print(fn), R"(scope @0 {
  local_store $0, 1
  loop {
    %0: bool = less_equal n, thread.x
    if %0 {
      exit @0
    }
    break_if true
  }
  fault out_of_bounds true, thread.x
  local_store $0, 2
}
%1: num = local_load $0
return %1
)");
}

TEST_F(Print, ShowsLanesAndOffsets) {
  const Value loaded = value(b.emit(Op::MemLoad, {Kind::Float, kLanes}, {b.emit(Op::Invocation, kInt)}, 16));
  b.finish({b.extract((loaded * 2).id, 3)});
  EXPECT_EQ(print(fn), R"(%0: f32x4 = mem_load [invocation[0] + 16]
%1: f32x4 = mul %0, 2.0
%2: f32 = extract %1 lane 3
return %2
)");
}

}  // namespace
}  // namespace lockstep::ir
