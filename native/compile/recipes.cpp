#include "compile/recipes.h"

#include <limits>

#include "base/errors.h"
#include "glsl/print.h"
#include "ir/flow.h"
#include "passes/address_buffers.h"
#include "passes/address_memory.h"
#include "passes/fetch_texels.h"
#include "passes/launch_fragments.h"
#include "passes/launch_invocations.h"
#include "passes/launch_loops.h"
#include "passes/share_loads.h"
#include "wasm/print.h"
#include "wgsl/print.h"

namespace lockstep::compile {
namespace {

using namespace ir;

constexpr std::array<Tile, 2> kShaderTiles = {{{4, 2}, {4, 4}}};

constexpr Recipe kShader = {
    .address = passes::fetch_texels,
    .reads_are_called = "texel fetches",
    .launch =
        [](Function& fn, const Target& target, const Output& output) {
          passes::launch_fragments(fn, target, output.format, output.wrapped);
        },
    .print = [](const Function& fn, const Target& target, const Output& output,
                int floats) { return glsl::print(fn, target.language, output.format, floats); },
    .prints_text = true,
    .runs_glsl = true,
    .runs_on = "WebGL",
    .larger_tiles = kShaderTiles,
    .most_carried_vectors = std::numeric_limits<size_t>::max(),
    .most_operations = 9000,
    .machine = {.vector_cost = kLanes},  // a GPU's lanes are fragments, so it does components one by one
    .tile_overhead = 60,
    .row_overhead = 160,  // each row is drawn to a target of its own, and copied from there
    .may_meet_direct3d = true,
    .has_watchdog = true};

void launch_workgroups(Function& fn, const Target& target, const Output& /*output*/) {
  fn.workgroup = passes::choose_workgroup(fn);
  // To a processor, workgroup memory is more of the same memory, and a barrier is a switch of threads.
  if (!target.is_software && fn.tile.width > 1) passes::share_loads(fn);
  passes::launch_invocations(fn);
}

constexpr std::array<Tile, 4> kComputeTiles = {{{4, 2}, {4, 4}, {4, 8}, {8, 8}}};

constexpr Recipe kCompute = {
    .address = passes::address_buffers,
    .reads_are_called = "buffer loads",
    .launch = launch_workgroups,
    .print = [](const Function& fn, const Target&, const Output&,
                int floats) { return wgsl::print(fn, floats); },
    .prints_text = true,
    .runs_glsl = false,
    .runs_on = "WebGPU",
    .larger_tiles = kComputeTiles,
    .may_prefer_one_cell = true,
    .most_carried_vectors = 16,  // half of the 128 registers that most cards give an invocation at full speed
    .most_operations = 9000,
    .machine = {.vector_cost = kLanes},
    .branch_cost = 10,
    .tile_overhead = 60,
    .row_overhead = 0,
    .may_meet_direct3d = true,
    .has_watchdog = true};

void launch_module(Function& fn, const Target& /*target*/, const Output& /*output*/) {
  // A tile of several rows was chosen because they share loads, which the tile below it shares too.
  const bool shares_loads = fn.tile.rows > 1 && contains(fn, fn.body, Op::Loop);
  passes::launch_loops(fn, shares_loads ? passes::TileOrder::ColumnByColumn : passes::TileOrder::RowByRow);
}

// The most that WebAssembly's JavaScript interface allows one function.
constexpr size_t kMostModuleBytes = 7'654'321;

std::string print_module(const Function& fn, const Target& /*target*/, const Output& /*output*/, int floats) {
  const int float_bytes = fn.signature.is_double ? 8 : 4;
  const int most_params = (kScratchAddress - kParamAddress) / float_bytes;
  if (std::ssize(fn.params) > most_params) {
    throw SourceError{{.message = "The kernel has too many arguments: it needs " +
                                  std::to_string(fn.params.size()) +
                                  " numbers on each call, and the limit is " + std::to_string(most_params),
                       .hint = "pass them in an array",
                       .is_range_error = true}};
  }
  wasm::Addresses addresses{.scratch = kScratchAddress, .scratch_end = passes::kDiscardAddress};
  static_assert(passes::kDiscardAddress < kFirstBufferAddress);
  for (int i = 0, address = kParamAddress; i < std::ssize(fn.params);
       address += i++ < floats ? float_bytes : 4)
    addresses.params.push_back(address);
  std::string module = wasm::print(fn, addresses);
  if (module.size() > kMostModuleBytes) {
    throw SourceError{
        {.message = "The kernel is too large once its arithmetic is written out: the limit is " +
                    std::to_string(kMostModuleBytes) + " bytes of WebAssembly",
         .hint = "use a loop, or split the kernel"}};
  }
  return module;
}

constexpr std::array<Tile, 6> kModuleTiles = {{{8, 1}, {16, 1}, {4, 4}, {8, 2}, {8, 4}, {16, 2}}};

constexpr Recipe kModule = {.address = [](Function& fn, const Target&) { passes::address_memory(fn); },
                            .reads_are_called = "memory loads",
                            .launch = launch_module,
                            .print = print_module,
                            .prints_text = false,
                            .runs_glsl = false,
                            .runs_on = "the CPU",
                            .larger_tiles = kModuleTiles,
                            .most_carried_vectors = 9,  // of x86-64's 16 registers, with room left to work
                            .most_operations = 6000,
                            .machine = {.vector_registers = 14},
                            .tile_overhead = 8,
                            .row_overhead = 0,
                            .may_meet_direct3d = false,
                            .has_watchdog = false};

}  // namespace

const Recipe& recipe_for(const Target& target) {
  switch (target.language) {
    case Language::Glsl100:
    case Language::Glsl300: return kShader;
    case Language::Wgsl: return kCompute;
    case Language::Wasm: break;
  }
  return kModule;
}

}  // namespace lockstep::compile
