#include "runtime/kernel.h"

#include <gmock/gmock.h>

#include <cmath>

#include "runtime/standalone.h"
#include "support/fakes.h"

namespace lockstep::runtime::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr int kLong = 1000;  // too long to travel as uniforms
constexpr const char* kCopy = "function (a) { return a[this.thread.x]; }";
constexpr const char* kLongLoop =
    "function (a) { let x = 1; while (x < a[this.thread.x]) x = x * 1.5 + 0.25; return x; }";

struct Rig {
  explicit Rig(const char* source, const Settings& settings = {}, const ir::Target& target = kWebGl2)
      : gpu(target, host), kernel({source}, settings, gpu, cpu) {}

  StorageRef run(OwnRequest&& call) {
    Pending pending(false);
    Argument output;
    kernel.submit(call.request, {&output, 1}, pending);
    pending.finish();
    return output.storage;
  }

  template <typename Error>
  std::string refusal_of(OwnRequest&& call) {
    return refusal<Error>([&] { run(std::move(call)); });
  }

  FakeHost host;
  FakeBackend gpu;
  FakeBackend cpu{ir::Target{}, host};
  Kernel kernel;
};

ir::Target assumed_to_cut_loops() {
  ir::Target target = kWebGl2;
  target.cuts_loops = true;
  return target;
}

TEST(Kernel, SendsOnlyWhatItReadsAndKeepsNoArgument) {
  Rig rig("function (unused, large, small) { return large[this.thread.x] * small[1]; }");
  rig.run(OwnRequest(host_array({kLong}), host_array({kLong}, {}, -2), host_array({3})));
  EXPECT_THAT(rig.gpu.uploads, ElementsAre(-2));
  EXPECT_EQ(rig.host.packs, 1);
  EXPECT_EQ(rig.gpu.live_buffers, 0);
}

TEST(Kernel, HasAFormForEachClassOfDivisor) {
  const auto code_for = [](Rig& rig, double divisor) {
    OwnRequest call(host_array({1 << 13}), number(divisor));
    call.request.grid = grid_of(1, {1 << 13});
    return rig.kernel.explain(call.request).routines[0].code;
  };
  Rig rig("function (a, d) { const { x } = this.thread; return a[x - x % d]; }");
  EXPECT_EQ(code_for(rig, 3), code_for(rig, 7));
  EXPECT_EQ(code_for(rig, 8), code_for(rig, 16));
  EXPECT_NE(code_for(rig, 8), code_for(rig, 12));
  EXPECT_NE(code_for(rig, 12), code_for(rig, 3));
  const std::string by_three = code_for(rig, 3);
  EXPECT_NE(code_for(rig, 0), by_three);
}

TEST(Kernel, UploadsAConstantOnceAndAgainAfterALoss) {
  Rig rig("function (k = 2) { return this.constants.table[this.thread.x] * k; }");
  rig.kernel.set_constants({"table"});
  const StorageRef table = host_array({kLong}).storage;
  rig.run(OwnRequest(number(1), Argument::of(table)).with_constants(1));
  rig.run(OwnRequest(Argument::of(table)).with_constants(1));
  EXPECT_EQ(rig.gpu.uploads.size(), 1);
  ++rig.gpu.losses;
  rig.run(OwnRequest(number(1), Argument::of(table)).with_constants(1));
  EXPECT_EQ(rig.gpu.uploads.size(), 2);
}

double cell_cost_of(const std::string& head, double n) {
  const std::string source =
      "function (n) { let s = this.thread.x; for (" + head + ") s = s * 0.5 + 1; return s; }";
  Rig rig(source.c_str());
  rig.run(OwnRequest(number(n)));
  return rig.gpu.cell_cost;
}

TEST(Kernel, CostsALoopByTheTurnsThatThisCallGivesIt) {
  for (const int turns : {100, 32'768, 5'000'000}) {
    const std::string literal = "let i = 0; i < " + std::to_string(turns) + "; i++";
    for (const double cost : {cell_cost_of(literal, 0), cell_cost_of("let i = 0; i < n; i++", turns)}) {
      EXPECT_GE(cost, 2 * turns);
      EXPECT_LE(cost, 20 * turns);
    }
  }
}

TEST(Kernel, TakesALoopOfUnknownLengthToBeLong) { EXPECT_GT(cell_cost_of("; s < n; ", 1.5), 8000); }

TEST(Kernel, NamesAnArgumentThatIsLostOrTooLarge) {
  Rig rig(kCopy);
  const StorageRef result = rig.run(OwnRequest(host_array({4})));
  ++rig.gpu.losses;
  EXPECT_THAT(rig.refusal_of<DeviceError>(OwnRequest(Argument::of(result))),
              AllOf(HasSubstr("Argument 'a'"), HasSubstr("lost")));

  EXPECT_THAT(rig.refusal_of<CallError>(OwnRequest(host_array({1 << 25}))),
              AllOf(HasSubstr("Argument 'a'"), HasSubstr("2048")));
}

TEST(Kernel, ChecksTheArgumentCount) {
  Rig rig(kCopy);
  EXPECT_EQ(rig.refusal_of<CallError>(OwnRequest()), "not enough arguments for kernel: 'a' is missing");
  EXPECT_EQ(rig.refusal_of<CallError>(OwnRequest(number(1), number(2))), "too many arguments for kernel");
}

TEST(Kernel, LearnsNothingFromARefusedCall) {
  Rig rig("function (a, k) { return a[this.thread.x] * k; }");
  EXPECT_THAT(rig.refusal_of<SourceError>(OwnRequest(host_array({9}), Argument{ir::Input::Kind::Unusable})),
              HasSubstr("a string"));
  EXPECT_THAT(rig.kernel.explain(OwnRequest(host_array({4}), number(0.5)).request).routines[0].ints,
              ::testing::IsEmpty())
      << "the length is compiled in";
}

TEST(Kernel, SharesAProgramWithItsTwin) {
  Rig rig(kCopy);
  Kernel twin({kCopy}, {}, rig.gpu, rig.cpu);
  rig.run(OwnRequest(host_array({4})));
  Pending pending(false);
  twin.prepare(OwnRequest(host_array({4})).request, pending);
  EXPECT_EQ(rig.gpu.loads, 1);
}

TEST(Kernel, ChecksTheRowsOfAnArrayThatItOnlyMeasures) {
  Rig rig("function (unused, measured) { return measured[0].length; }");
  rig.run(OwnRequest(host_array({2, 2}), host_array({2, 2})));
  EXPECT_THAT(rig.host.checked, ElementsAre("Argument 'measured'"));
}

TEST(Kernel, ReadsARowAsAFirstCallWouldWhateverCameBefore) {
  Rig rig("function (m) { return m[this.thread.x]; }");
  const auto returns_rows = [&](const std::vector<int>& shape) {
    return rig.run(OwnRequest(host_array(shape)))->type().vector_cells;
  };
  EXPECT_FALSE(returns_rows({2, 2}));
  EXPECT_FALSE(returns_rows({1, 4}));
  EXPECT_TRUE(returns_rows({4, 2}));
  const int loads = rig.gpu.loads;
  EXPECT_TRUE(returns_rows({9, 2}));
  EXPECT_EQ(rig.gpu.loads, loads) << "more rows need no other form";
}

TEST(Kernel, FallsBackToASpecialFormWhereAGeneralOneIsRefused) {
  ir::Target two_units = kWebGl2;
  two_units.max_textures = 2;
  Rig rig("function (a, b, c) { return a[0] + b[0] + c[0]; }", {}, two_units);
  for (const int length : {4, 8}) {
    EXPECT_EQ(
        rig.refusal_of<Problem>(OwnRequest(host_array({length}), host_array({length}), host_array({length}))),
        "");
  }
}

TEST(Kernel, CompilesAgainWhenADynamicOutputBeginsToWrap) {
  Rig rig("function () { return this.thread.x + this.thread.y; }", {.dynamic_output = true});
  for (const int height : {100, 200, 3000, 4000, 300}) {
    EXPECT_EQ(rig.run(OwnRequest().on({2, {64, height, 1}}))->type().texture.is_wrapped(), height > 2048);
  }
  EXPECT_EQ(rig.gpu.loads, 2);
}

TEST(Kernel, PassesAWholeNumberAsToInt32Would) {
  Rig rig("function (k) { return k & 255; }");
  rig.run(OwnRequest(number(0x1p32 - 2)));
  EXPECT_THAT(rig.gpu.ints.back(), Contains(-2));
}

TEST(Faults, TheProbeWaitsForAKernelThatCouldBeCut) {
  Rig short_kernel(kCopy, {}, assumed_to_cut_loops());
  short_kernel.run(OwnRequest(host_array({4})));
  EXPECT_EQ(short_kernel.gpu.probes, 0);

  Rig long_kernel(kLongLoop, {}, assumed_to_cut_loops());
  long_kernel.run(OwnRequest(host_array({4})));
  EXPECT_EQ(long_kernel.gpu.probes, 1);
  EXPECT_EQ(long_kernel.gpu.ints.size(), 1) << "a sound driver needs no status form";
}

TEST(Faults, ACutLoopIsReported) {
  Rig rig(kLongLoop, {}, assumed_to_cut_loops());
  rig.gpu.really_cuts_loops = true;
  rig.host.elements[{rig.host.next_value, 2}] = 1;
  EXPECT_EQ(rig.refusal_of<DeviceError>(OwnRequest(host_array({4}))),
            "The driver (Fake GPU) ended a loop early in thread x = 2");
}

TEST(Faults, AReadOutOfBoundsNamesArrayIndexAndThread) {
  Rig rig("function (prices, at) { return prices[at[this.thread.x]]; }", {.check_bounds = true});
  const int position = 2 * 8 + 3;                          // rows of 5 are padded to 8
  rig.host.elements[{rig.host.next_value, position}] = 2;  // the read of `at` is the first site
  rig.host.elements[{rig.host.next_value + 1, position}] = 77;
  EXPECT_EQ(
      rig.refusal_of<CallError>(OwnRequest(host_array({kLong}), host_array({kLong})).on({2, {5, 3, 1}})),
      "Index 77 is out of bounds for 'prices' in thread x = 3, y = 2");
  EXPECT_EQ(rig.gpu.uploads.size(), 2) << "the status and the values share each upload";
}

TEST(Faults, AStatusThatNoSiteWritesBlamesTheDriver) {
  Rig rig("function (a, at) { return a[at]; }", {.check_bounds = true});
  rig.host.elements[{rig.host.next_value, 0}] = NAN;
  EXPECT_THAT(rig.refusal_of<DeviceError>(OwnRequest(host_array({4}), number(1))), HasSubstr("Fake GPU"));
}

TEST(Verify, ChecksAFormUntilItHasPassed) {
  Rig rig(kCopy, {.verify = true});
  // Each check reads the backend's cells, and then the model's.
  rig.host.elements[{100, 1}] = 64;
  rig.host.elements[{101, 1}] = 2.5;
  EXPECT_EQ(rig.refusal_of<DeviceError>(OwnRequest(host_array({4}))),
            "verification failed at cell x = 1: Fake GPU gave 64, and the CPU gave 2.5");

  rig.host.elements[{102, 1}] = 2.5001;
  rig.host.elements[{103, 1}] = 2.5;
  rig.run(OwnRequest(host_array({4})));
  rig.run(OwnRequest(host_array({4})));
  EXPECT_EQ(rig.cpu.waits, 2);
}

TEST(Standalone, GivesEveryArrayItsOwnMemory) {
  Rig rig("function (a, k) { return a[this.thread.x] * k; }", {}, ir::Target{});
  const Standalone made = make_standalone(rig.kernel, OwnRequest(host_array({kLong}), number(2)).request);
  EXPECT_EQ(made.inputs[0].address, compile::kFirstBufferAddress);
  EXPECT_FALSE(made.inputs[1].is_used);
  EXPECT_GE(made.outputs[0].address, made.inputs[0].address + 4 * kLong);
  EXPECT_GT(made.memory_pages << 16, made.outputs[0].address + 16);
  EXPECT_EQ(made.compiled.routines[0].tile.width, 1);
}

TEST(Grid, RefusesWhatIsNoSize) {
  EXPECT_THAT(refusal([] { grid_of(0, {}); }), HasSubstr("1 to 3 sizes"));
  EXPECT_THAT(refusal([] { grid_of(2, {4, -2}); }), AllOf(HasSubstr("along y"), HasSubstr("-2")));
  EXPECT_THAT(refusal([] { grid_of(1, {2.5}); }), HasSubstr("2.5"));
  EXPECT_THAT(refusal([] { grid_of(1, {NAN}); }), HasSubstr("NaN"));
  EXPECT_THAT(refusal([] { grid_of(3, {1e6, 1e6, 1e6}); }), HasSubstr("too large"));
}

}  // namespace
}  // namespace lockstep::runtime::testing
