#include "graph/graph.h"

#include <gmock/gmock.h>

#include "graph/writes.h"
#include "support/fakes.h"

namespace lockstep::graph {
namespace {

using namespace runtime::testing;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int kLong = 1000;  // too long to travel as uniforms
constexpr const char* kAdd = "function (a, b) { return a[this.thread.x + 1] + b[this.thread.x]; }";
constexpr const char* kScale = "function (a, b) { return a[this.thread.x] * b[0]; }";
constexpr const char* kGather = "function (a, at) { return a[at[this.thread.x]]; }";

struct Graphs : ::testing::Test {
  Call call_of(const char* source, const runtime::Settings& settings = {}) {
    return {
        std::make_shared<runtime::Kernel>(lower::Program{source}, settings, gpu, gpu), 2, {1, {kLong, 1, 1}}};
  }

  /// `steps` calls, each of the last one's result and the same input.
  void add_chain(const Call& call, int steps) {
    const Value input = graph.add_input();
    Value state = input;
    for (int i = 0; i < steps; ++i) state = graph.add(call, std::array{state, input});
    graph.add(Download{}, state);
    graph.set_input(0, host_array({kLong}));
  }

  Value add_array() {
    return graph.add_literal(
        arrays::allocate(gpu, arrays::CellType::Float, arrays::dense(std::array{1.0 * kLong}, {}))
            .argument());
  }

  FakeHost host;
  FakeBackend gpu{kWebGl2, host};
  arrays::BuiltinForms builtins{gpu};
  Graph graph;
};

TEST_F(Graphs, ALongChainUploadsOnceEntersOnceAndNeedsThreeBuffers) {
  add_chain(call_of(kAdd), 50);
  runtime::Pending pending(false);
  graph.submit(pending);
  pending.finish();
  EXPECT_EQ(gpu.uploads.size(), 1);
  EXPECT_EQ(gpu.entries, 1);
  EXPECT_EQ(gpu.most_buffers, 3);
  EXPECT_EQ(gpu.live_buffers, 0);
}

TEST_F(Graphs, CallsThatReadOnlyTheirOwnCellRunAsOne) {
  const auto runs_of = [&](const char* source, const runtime::Settings& settings = {}) {
    graph.clear();
    add_chain(call_of(source, settings), 4);
    const size_t before = gpu.ints.size();
    runtime::Pending pending(false);
    graph.submit(pending);
    pending.finish();
    EXPECT_EQ(gpu.live_buffers, 0);
    return gpu.ints.size() - before;
  };
  EXPECT_EQ(runs_of(kScale), 1);
  EXPECT_EQ(runs_of(kAdd), 4);
  EXPECT_GE(runs_of(kScale, {.check_bounds = true}), 4);
  EXPECT_EQ(runs_of("function (a, b) { return a[this.thread.x] * Math.random(); }"), 4);
}

TEST_F(Graphs, OnlyAResultThatIsMerelyDownloadedGoesStraightToTheHost) {
  add_chain(call_of(kAdd), 2);
  runtime::Pending pending(false);
  graph.submit(pending);
  EXPECT_THAT(gpu.to_host, ElementsAre(false, true));
}

TEST_F(Graphs, AnAwaitedSubmissionNeverWaitsAndFinishesWithoutItsArguments) {
  add_chain(call_of(kGather, {.check_bounds = true}), 3);
  runtime::Pending pending(true);
  graph.submit(pending);
  const runtime::HostValue second_status = host.next_value + 1;
  EXPECT_TRUE(pending.start_reads());
  EXPECT_EQ(gpu.waits, 0);

  graph.clear();
  const size_t runs = gpu.ints.size();
  host.elements[{second_status, 5}] = 1;
  EXPECT_THAT(refusal<CallError>([&] { pending.finish(); }), HasSubstr("in thread x = 5"));
  EXPECT_EQ(gpu.ints.size(), runs) << "a fault is explained by what was submitted";
}

TEST_F(Graphs, TheStatusesOfALongChainDoNotPileUp) {
  add_chain(call_of(kGather, {.check_bounds = true}), 200);
  runtime::Pending pending(true);
  graph.submit(pending);
  EXPECT_LT(gpu.most_buffers, 40);
}

TEST_F(Graphs, AStepThatThrowsLeavesNothingBehindAndTheGraphUsable) {
  add_chain(call_of(kAdd), 2);
  graph.set_input(0, number(1));
  runtime::Pending failed(false);
  EXPECT_THAT(refusal<SourceError>([&] { graph.submit(failed); }), HasSubstr("not an array"));
  EXPECT_EQ(gpu.live_buffers, 0);

  graph.set_input(0, host_array({kLong}));
  runtime::Pending pending(false);
  graph.submit(pending);
  EXPECT_EQ(pending.results.size(), 1);
}

TEST_F(Graphs, AFaultLeavesTheTargetOfAWriteAsItWas) {
  const Value target = add_array();
  add_into(graph, {&builtins}, call_of(kGather, {.check_bounds = true}), std::array{target, target}, target,
           {});
  host.elements[{host.next_value, 0}] = 1;
  runtime::Pending pending(false);
  EXPECT_THAT(refusal<CallError>([&] { graph.submit(pending); }), HasSubstr("out of bounds"));
  EXPECT_EQ(graph.literal(target).storage->version(), 0);
}

TEST_F(Graphs, ABadIndexLateInALongListWritesNothing) {
  constexpr int kCount = 3 * arrays::kCellsAtOnce;
  const Value target = add_array();
  const Value at = graph.add_literal(host_array({kCount}, ir::Element::Int32, -7));
  host.elements[{-7, kCount - 1}] = kLong;
  add_into(graph, {&builtins}, call_of(kAdd), std::array{target, target}, target, std::array{at});
  runtime::Pending pending(false);
  EXPECT_THAT(refusal<CallError>([&] { graph.submit(pending); }),
              HasSubstr("at[0][49151]: Index 1000 is out of bounds"));
  EXPECT_THAT(gpu.moves, IsEmpty());
}

TEST_F(Graphs, AWriteFromTheHostToAMirrorLeavesTheBackendAlone) {
  const Value target = add_array();
  add_write(graph, builtins, graph.add_literal(host_array({kLong})), target);
  runtime::Pending pending(false);
  graph.submit(pending);
  EXPECT_EQ(host.copies.size(), 1);
  EXPECT_EQ(gpu.entries, 0);
}

TEST_F(Graphs, AnotherBackendsResultComesThroughTheHost) {
  FakeBackend other(kWebGl2, host);
  const runtime::ArrayType type = runtime::list_type(ir::Element::Float32, kLong, kWebGl2);
  const Value foreign = graph.add_literal(runtime::Argument::of(std::make_shared<runtime::Storage>(
      other, type, other.allocate(type, runtime::Backend::Contents::Any))));
  graph.add(call_of(kAdd), std::array{foreign, graph.add_literal(host_array({1}))});
  runtime::Pending pending(false);
  graph.submit(pending);
  pending.finish();
  graph.clear();
  EXPECT_EQ(other.waits, 1);
  EXPECT_EQ(gpu.uploads.size(), 1);
  EXPECT_THAT(host.held, IsEmpty());
}

}  // namespace
}  // namespace lockstep::graph
