// The examples in analysis/representations.h.
#include "analysis/representations.h"

#include <gtest/gtest.h>

#include "compile/job.h"
#include "compile/stages.h"
#include "lower/lower.h"

namespace lockstep::compile {
namespace {

using analysis::Representation;
using ir::Op;

// Of the last `op` in `expression`.
Representation held_as(const std::string& expression, Op op, const ir::Target& target = kCpu) {
  Job job(target, "function (a) { const x = this.thread.x; return " + expression + "; }", {8});
  ir::Function fn = lower::lower(job.program, job.array({8}).signature);
  Stages(target, job.options).make_explicit(fn);
  ir::Id last = ir::kNone;
  walk(fn, fn.body, [&](ir::Id id) { last = fn[id].op == op ? id : last; });
  return find_representations(fn, analysis::find_ranges(fn), target).at(last);
}

TEST(Representations, FollowTheThreeRules) {
  EXPECT_EQ(held_as("x * 3", Op::Mul), Representation::Int);
  EXPECT_EQ(held_as("x * 3e9", Op::Mul), Representation::Pair);
  EXPECT_EQ(held_as("x * 3e9", Op::Mul, kWebGl1), Representation::Float);
  EXPECT_EQ(held_as("x * 3e9 + 0.5", Op::Add), Representation::Float);
  EXPECT_EQ(held_as("a[x] * 16807", Op::Mul), Representation::Float);
  EXPECT_EQ(held_as("a[x] * 16807 % 101", Op::Mul), Representation::Pair);
  EXPECT_EQ(held_as("a[x] * 16807 % 101", Op::Read), Representation::Float);
}

}  // namespace
}  // namespace lockstep::compile
