#include "ir/interpret.h"

#include <cmath>
#include <stdexcept>

#include "ir/sample.h"

namespace lockstep::ir {
namespace {

class Interpret : public Sample {
 protected:
  Outcome run(int x, double n) {
    return Interpreter(fn, {.inputs = {{{1, -2, 3, 4, 5, -6}, {2, 3}}, {{n}}}, .max_turns = 100}).run(x);
  }
};

TEST_F(Interpret, RunsLoopsAndBranches) {
  build_row_sum();
  EXPECT_EQ(run(0, 2).values[0], 3);
  EXPECT_EQ(run(1, 3).values[0], 15);
}

TEST_F(Interpret, StopsALoopThatNeverEnds) {
  build_row_sum();
  EXPECT_THROW(run(0, INFINITY), std::runtime_error);
}

TEST_F(Interpret, LoadTruncatesAndGivesZeroOutOfRange) {
  b.finish({a(x(), n()).id});
  EXPECT_EQ(run(1, 1.9).values[0], 5);
  EXPECT_EQ(run(1, -0.5).values[0], 4);
  for (const double column : {3.0, -1.0, std::nan("")}) EXPECT_EQ(run(0, column).values[0], 0);
}

TEST_F(Interpret, ExitLeavesThroughALoopAndSkipsAFault) {
  build_early_exit();
  EXPECT_EQ(run(5, 3).values[0], 1);
  EXPECT_FALSE(run(5, 3).fault);
  EXPECT_EQ(run(5, 9).values[0], 2);
  EXPECT_EQ(run(5, 9).fault.value_or(Outcome::Fault{}).detail, 5);
}

TEST_F(Interpret, EachKindRoundsOrWrapsInItsOwnWay) {
  Ids squares;
  for (const Type type : {kNumber, kFloat, kInt}) {
    const Value side = value(b.emit(Op::Thread, type));
    squares.push_back((side * side).id);
  }
  b.finish(squares);
  EXPECT_EQ(run(65537, 0).values, (std::vector<double>{4295098369, 4295098368, 131073}));
}

TEST_F(Interpret, RefusesALocalIndexOutOfRange) {
  b.finish({b.load_local(b.add_local(Kind::Number, 4), x().id)});
  EXPECT_THROW(run(4, 0), std::runtime_error);
}

}  // namespace
}  // namespace lockstep::ir
