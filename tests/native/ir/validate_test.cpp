#include "ir/validate.h"

#include <gmock/gmock.h>

#include "ir/sample.h"

namespace lockstep::ir {
namespace {

using testing::HasSubstr;
using Validate = Sample;

TEST_F(Validate, AcceptsSoundCode) {
  build_early_exit();
  build_row_sum();
  EXPECT_EQ(validate(fn), "");
}

TEST_F(Validate, FindsAValueUsedOutsideItsBlock) {
  b.begin_if((x() < n()).id);
  const Value inner = x() * n();
  b.end_if();
  b.finish({inner.id});
  EXPECT_THAT(validate(fn), HasSubstr("not visible"));
}

TEST_F(Validate, FindsACarriedValueUsedAfterItsLoop) {
  const Ids carried = b.begin_loop({x().id});
  b.break_if(b.boolean(true));
  b.end_loop(carried);
  b.finish(carried);
  EXPECT_THAT(validate(fn), HasSubstr("not visible"));
}

TEST_F(Validate, FindsMixedKinds) {
  b.emit(Op::Add, kNumber, {x().id, b.emit(Op::Thread, kInt)});
  EXPECT_THAT(validate(fn), HasSubstr("add #2 (num i32 -> num): its operands differ in type"));
}

TEST_F(Validate, FindsAnOperationOnTheWrongKind) {
  b.op(Op::Sqrt, b.emit(Op::Thread, kInt));
  EXPECT_THAT(validate(fn), HasSubstr("does not take this kind"));
}

TEST_F(Validate, FindsABranchOnLanes) {
  b.begin_if(b.constant({Kind::Bool, kLanes}, 1));
  b.end_if();
  EXPECT_THAT(validate(fn), HasSubstr("must be one Bool"));
}

TEST_F(Validate, FindsSidesThatYieldDifferently) {
  b.begin_if((x() < n()).id);
  b.begin_else({x().id});
  b.end_if({b.boolean(true)});
  EXPECT_THAT(validate(fn), HasSubstr("yields do not match"));
}

TEST_F(Validate, FindsABreakInsideABranch) {
  b.begin_loop();
  b.begin_if((x() < n()).id);
  b.break_if(b.boolean(true));
  b.end_if();
  b.end_loop();
  EXPECT_THAT(validate(fn), HasSubstr("directly in a loop"));
}

TEST_F(Validate, FindsAnExitFromAClosedScope) {
  const Id scope = b.begin_scope();
  b.end_scope();
  b.exit(scope);
  EXPECT_THAT(validate(fn), HasSubstr("enclosing scope"));
}

TEST_F(Validate, FindsAMissingIndex) {
  b.emit(Op::Load, kNumber, {x().id});
  EXPECT_THAT(validate(fn), HasSubstr("number of operands"));
}

}  // namespace
}  // namespace lockstep::ir
