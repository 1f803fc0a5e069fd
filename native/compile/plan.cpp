#include "compile/plan.h"

#include <algorithm>
#include <optional>

#include "analysis/cost.h"
#include "ir/flow.h"
#include "passes/simplify.h"
#include "passes/split_edges.h"
#include "passes/watch_for_cut_loops.h"

namespace lockstep::compile {
namespace {

using namespace ir;

// Operations in a whole job below which compiling alternatives takes longer than they could save.
constexpr double kWorkWorthSearching = 2e6;

// A larger alternative must be this much cheaper.
constexpr double kSureGain = 0.93;

// Operations in a tile's code. Compile time and, on a GPU, register use grow with it.
constexpr double kLargestShader = 9000;
constexpr double kLargestModule = 6000;

// What Direct3D's compiler gets through in about a second. The page is frozen meanwhile.
constexpr double kMostEffort = 1200;

// A GPU needs this many fragments in flight to hide the latency of its memory.
constexpr double kFewestFragments = 16'384;
constexpr double kFewestSoftwareFragments = 1024;

// What starting an invocation costs, and what copying one texel from a further render target does.
constexpr double kFragmentOverhead = 60;
constexpr double kInterleaveCost = 160;
constexpr double kTileOverhead = 8;

// A GPU's lanes are fragments, so it does a vector's components one by one.
constexpr analysis::Machine kGpu = {.vector_cost = kLanes};
constexpr analysis::Machine kCpu = {.vector_registers = 14};

// The vectors that a loop can carry in x86-64's 16 registers, with room left to work.
constexpr size_t kVectorRegisters = 9;

constexpr std::array<Tile, 2> kShaderTiles = {{{4, 2}, {4, 4}}};
constexpr std::array<Tile, 6> kModuleTiles = {{{8, 1}, {16, 1}, {4, 4}, {8, 2}, {8, 4}, {16, 2}}};

double cells_of(const Grid& grid) { return 1.0 * grid.size[0] * grid.size[1] * grid.size[2]; }

bool is_large(Tile tile) { return tile.width * tile.rows > kLanes; }

// Why `fn` must compute one cell at a time, or null.
const char* reason_for_width_one(const Function& fn, const Output& output, const Pipeline& pipeline) {
  if (!pipeline.options().widen) return "widening is turned off";
  if (contains(fn, fn.body, Op::Native)) return "a GLSL function takes one cell at a time";
  if (contains(fn, fn.body, Op::LocalLoad)) return "a long local array has a variable index";
  if (!pipeline.target().is_gl())
    return !fn.signature.grid.dynamic && fn.signature.grid.size[0] == 1 ? "the grid is one cell wide"
                                                                        : nullptr;
  if (output.components > 1) return "a cell fills a texel";
  return output.format == Format::FloatBytes ? "a float fills an RGBA8 texel" : nullptr;
}

size_t most_carried_vectors(const Function& fn) {
  size_t most = 0;
  walk(fn, fn.body, [&](Id id) {
    most = std::max<size_t>(
        most, std::ranges::count_if(fn[id].carried, [&](Id carried) { return fn[carried].type.lanes > 1; }));
  });
  return most;
}

class Planner {
 public:
  Planner(const Output& output, const Pipeline& pipeline)
      : output_(output), pipeline_(pipeline), target_(pipeline.target()) {}

  Plan run(const Function& fn) {
    const char* reason = reason_for_width_one(fn, output_, pipeline_);
    const Tile least{reason != nullptr ? 1 : kLanes};
    const Plan cell = tuned(fn);
    Plan best = tiled(cell, least);
    if (best.strain > 1) return narrowed(cell, std::move(best));
    const bool is_heavy = best.cost * cells_of(fn.signature.grid) >= kWorkWorthSearching;
    const std::optional<Plan> split =
        is_heavy && pipeline_.options().widen ? with_interior(fn, best) : std::nullopt;
    const bool is_split = split && try_tile(*split, least, best);
    if (reason == nullptr)
      reason = is_heavy ? try_larger_tiles(is_split ? *split : cell, best)
                        : "the job is too small to repay a larger tile";
    // The test for the edge costs the same in any tile, so a larger one may repay it.
    if (split && !is_split && !target_.is_gl() && is_large(best.fn.tile))
      try_tile(*split, best.fn.tile, best);
    return explained(std::move(best), reason);
  }

 private:
  static Plan explained(Plan plan, const char* reason) {
    const auto [width, rows] = plan.fn.tile;
    plan.notes.push_back("tile " + std::to_string(width) + " x " + std::to_string(rows) + ": " + reason);
    return plan;
  }

  [[nodiscard]] Plan narrowed(const Plan& cell, Plan least) const {
    if (least.fn.tile.width > 1) least = tiled(cell, {1});
    least.is_cramped = true;
    return explained(std::move(least), "wider code would take Direct3D too long to compile");
  }

  [[nodiscard]] Plan tuned(const Function& fn) const {
    Pipeline pipeline = pipeline_;
    Plan cell{fn};
    pipeline.tune_cell(cell.fn);
    cell.notes = pipeline.notes;
    cell.has_unrolled = pipeline.has_unrolled;
    // Counted now, as a mask hides a loop's bound. A tile's loop turns as often as its slowest cell's.
    if (target_.cuts_loops) cell.turns = analysis::total_turns(cell.fn, analysis::find_ranges(cell.fn));
    return cell;
  }

  [[nodiscard]] Plan tiled(const Plan& cell, Tile tile) const {
    Pipeline pipeline = pipeline_;
    pipeline.notes = cell.notes;
    Plan made{cell.fn};
    pipeline.make_tile(made.fn, tile);
    made.notes = pipeline.notes;
    made.has_unrolled = cell.has_unrolled;
    if (target_.is_gl() && target_.compiles_slowly)
      made.strain = analysis::compile_effort(made.fn) / kMostEffort;
    made.turns = tile.width > 1 ? cell.turns : (cell.turns + 2) * kLanes;

    made.cost = analysis::likely_cost(made.fn, target_.is_gl() ? kGpu : kCpu);
    made.cost += target_.is_gl() ? kFragmentOverhead + (tile.rows > 1 ? kInterleaveCost * tile.rows : 0)
                                 : kTileOverhead;
    made.cost /= tile.width * tile.rows;
    return made;
  }

  [[nodiscard]] std::optional<Plan> with_interior(const Function& fn, const Plan& whole) const {
    // The status form must make every turn that this one does, so neither may have two copies of a loop.
    if (2 * whole.turns > passes::kTurnsBeforeCut) return std::nullopt;
    Function split = fn;
    if (!passes::split_edges(split)) return std::nullopt;
    passes::simplify(split);
    Plan cell = tuned(split);
    cell.notes.emplace_back("interior split from the edge");
    return cell;
  }

  // Gives whether it replaced `best`.
  bool try_tile(const Plan& cell, Tile tile, Plan& best) const {
    Plan candidate = tiled(cell, tile);
    const bool fits =
        target_.is_gl() || !is_large(tile) || most_carried_vectors(candidate.fn) <= kVectorRegisters;
    if (!fits || !is_better(candidate, best)) return false;
    best = std::move(candidate);
    return true;
  }

  const char* try_larger_tiles(const Plan& cell, Plan& best) const {
    const Grid& grid = cell.fn.signature.grid;
    if (grid.dynamic) return "the grid changes size";
    if (target_.is_gl() && (grid.rank != 2 || output_.wrapped || cell.fn.outputs.size() > 1)) {
      return "only one matrix that fits a texture can be drawn several rows at a time";
    }
    bool is_masked = false;
    walk(best.fn, best.fn.body, [&](Id id) {
      const Inst& inst = best.fn[id];
      is_masked |= inst.op == Op::Loop && contains(best.fn, inst.blocks[0], Op::Any);
    });
    if (is_masked && target_.is_gl())
      return "cells leave a loop at different turns, and more of them would wait longer";

    for (const Tile tile :
         target_.is_gl() ? std::span<const Tile>(kShaderTiles) : std::span<const Tile>(kModuleTiles)) {
      if (tile.width > padded(grid.size[0]) || tile.rows > grid.size[1] ||
          (is_masked && tile.width * tile.rows > 2 * kLanes))
        continue;
      if (const char* obstacle = obstacle_to(tile, grid)) return obstacle;
      try_tile(cell, tile, best);
    }
    return "no larger tile is cheaper";
  }

  [[nodiscard]] const char* obstacle_to(Tile tile, const Grid& grid) const {
    if (!target_.is_gl()) return nullptr;
    if (tile.rows > target_.max_draw_buffers) return "the device has no more draw buffers";
    const double fewest = target_.is_software ? kFewestSoftwareFragments : kFewestFragments;
    return cells_of(grid) / (tile.width * tile.rows) < fewest
               ? "a larger tile would leave too few fragments to fill the device"
               : nullptr;
  }

  [[nodiscard]] bool is_better(const Plan& candidate, const Plan& best) const {
    return candidate.cost < best.cost * kSureGain && candidate.strain <= 1 &&
           analysis::code_size(candidate.fn, candidate.fn.body) <=
               (target_.is_gl() ? kLargestShader : kLargestModule);
  }

  const Output& output_;
  const Pipeline& pipeline_;
  const Target& target_;
};

}  // namespace

Plan plan(const Function& fn, const Output& output, const Pipeline& pipeline) {
  return Planner(output, pipeline).run(fn);
}

}  // namespace lockstep::compile
