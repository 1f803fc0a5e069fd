#include "base/errors.h"
#include "wasm/module.h"
#include "wasm/print.h"

namespace lockstep::wasm {
namespace {

using ir::Ids;
using ir::Kind;
using ir::Op;
using ir::Value;

class Control : public Module {
 protected:
  Value load(int local, Value index, uint8_t lanes) {
    return value(b.emit(Op::LocalLoad, {fn.locals[local].kind, lanes}, {index.id}, local));
  }
};

TEST_F(Control, IfGivesTheResultsOfTheSideTaken) {
  const Value x = input(Kind::Float, {1, 2, 3, 4});
  for (const int limit : {0, 5}) {
    b.begin_if((argument(0) < limit).id);
    b.begin_else({(x * 2).id, argument(1).id});
    for (const ir::Id result : b.end_if({x.id, b.integer(4)})) record(value(result));
  }
  expect_as_interpreted();
}

TEST_F(Control, CarriedValuesMayChangePlaces) {
  const Ids carried = b.begin_loop({b.integer(0), b.integer(1), b.integer(2), b.integer(3)});
  b.break_if((value(carried[0]) >= argument(1)).id, carried);
  for (const ir::Id result : b.end_loop({(value(carried[0]) + 1).id, carried[2], carried[3], carried[1]}))
    record(value(result));
  expect_as_interpreted();
}

// `step` is last mentioned early in the inner loop, but its local must not be reused before the outer ends.
TEST_F(Control, AValueOutlivesTheLoopsThatUseIt) {
  const Value step = argument(0) * argument(2);
  const Ids outer = b.begin_loop({b.integer(0), b.integer(1)});
  const Value row = value(outer[0]);
  b.break_if((row >= argument(0)).id, {outer[1]});

  const Ids inner = b.begin_loop({b.integer(0), outer[1]});
  const Value sum = (value(inner[1]) + step) * 3 ^ row;
  b.break_if((sum > 5000).id, {(-sum).id});
  b.break_if((value(inner[0]) >= argument(1)).id, {sum.id});
  const Value total = value(b.end_loop({(value(inner[0]) + 1).id, sum.id})[0]);

  record(value(b.end_loop({(row + 1).id, (total * total >> 20).id})[0]));
  expect_as_interpreted();
}

TEST_F(Control, AFunctionMayHaveMoreValuesThanAnEngineHasLocals) {
  Value x = argument(0);
  for (int i = 0; i < 26'000; ++i) x = (x ^ i) * argument(2);
  record(x);
  expect_as_interpreted();
}

TEST_F(Control, LocalArraysTakeScalarAndLaneIndices) {
  const int scalars = b.add_local(Kind::Float, 5);
  const int vectors = b.add_local(Kind::Int, 4);
  const int flags = b.add_local(Kind::Bool, 4);
  const Value indices = input(Kind::Int, {3, 0, 2, 2});
  for (int i = 0; i < 4; ++i) {
    b.store_local(scalars, b.real(i + 0.5), b.integer(i));
    b.store_local(vectors, b.integer(i), b.integer(i));
    b.store_local(flags, (argument(0) > i).id, b.integer(i));
  }
  b.store_local(vectors, (indices * 10).id, input(Kind::Int, {3, 1, 1, 2}).id);
  record(load(scalars, argument(0), 1));
  record(load(vectors, argument(0), ir::kLanes));
  record(load(vectors, indices, ir::kLanes));
  record(load(flags, indices, ir::kLanes));
  record(load(flags, argument(3), 1));
  expect_as_interpreted();
}

TEST_F(Control, LocalArraysThatDoNotFitAreRefused) {
  b.store_local(b.add_local(Kind::Int, 1000), b.integer(1), argument(0).id);
  EXPECT_THROW(print(fn, {.params = {}, .scratch = 16, .scratch_end = 4000}), SourceError);
}

}  // namespace
}  // namespace lockstep::wasm
