#include "compile/plan.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "analysis/cost.h"
#include "analysis/variation.h"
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

// What Direct3D's compiler gets through in about a second. The page is frozen meanwhile.
constexpr double kMostEffort = 1200;

// A GPU needs this many fragments in flight to hide the latency of its memory.
constexpr double kFewestFragments = 16'384;
constexpr double kFewestSoftwareFragments = 1024;

// Operations in a cell from which a small grid takes longer than its launch, and so had better fill the
// device.
constexpr double kLongCell = 256;

constexpr const char* kCellsLeaveApart =
    "cells leave a loop at different turns, and more of them would wait longer";
constexpr const char* kTooFewTiles = "a larger tile would leave too few tiles to fill the device";

double cells_of(const Grid& grid) { return 1.0 * grid.size[0] * grid.size[1] * grid.size[2]; }

bool is_large(Tile tile) { return tile.width * tile.rows > kLanes; }

// On the CPU a local array can be one of vectors, with a lane for each cell.
const char* reason_in_local_arrays(const Function& fn, const Target& target) {
  if (!contains(fn, fn.body, Op::LocalLoad)) return nullptr;
  if (target.dialect().is_gpu || fn.signature.is_double) return "a long local array has a variable index";
  const auto variation = analysis::find_variation(fn, analysis::find_ranges(fn), {kLanes});
  std::vector<int> lengths(fn.locals.size());
  bool is_scattered = false;
  walk(fn, fn.body, [&](Id id) {
    if (fn[id].op == Op::LocalLoad) lengths[fn[id].imm] = fn.locals[fn[id].imm].length;
    if (fn[id].op != Op::Loop) return;
    walk(fn, fn[id].blocks[0], [&](Id inner) {
      is_scattered |= fn[inner].op == Op::LocalStore && !variation[fn[inner].args[0]].is_uniform();
    });
  });
  if (is_scattered) return "a loop writes to a local array at an index that differs from cell to cell";
  constexpr int kRoomForTables = 2048;
  constexpr int kRoom = (kFirstBufferAddress - kScratchAddress) / sizeof(int32_t) / kLanes - kRoomForTables;
  return std::reduce(lengths.begin(), lengths.end()) > kRoom ? "four cells' local arrays would not fit"
                                                             : nullptr;
}

size_t most_carried_vectors(const Function& fn) {
  size_t most = 0;
  walk(fn, fn.body, [&](Id id) {
    size_t vectors = 0;
    for (const Id carried : fn[id].carried) {
      const Type type = fn[carried].type;
      if (type.lanes > 1) vectors += type.kind == Kind::Float && fn.signature.is_double ? 2 : 1;
    }
    most = std::max(most, vectors);
  });
  return most;
}

// A candidate is one of two bodies made into some tile: the plain body, or one with a separate interior,
// which is a copy without bounds checks for the tiles that are far from every edge.
//
// The invariant: after step 1, `best_` is within every budget, and a candidate replaces it only if it is so
// too and surely cheaper. So the search may stop after any step. If step 1 misses a budget, there is no
// search.
//
// A five-point stencil that keeps its border, on 600 x 600 cells of the CPU:
//  1. The least tile, 4 x 1, is built. The job is large enough to search on.
//  2. At 4 x 1 the test for the edge costs about what the interior saves, so the plain body stays.
//  3. Each larger tile of the plain body is built, and the cheapest is kept.
//  4. That tile tests for the edge once for many cells, so the split is tried again, and wins.
class TileSearch {
 public:
  TileSearch(const Output& output, const Stages& stages)
      : output_(output), stages_(stages), target_(stages.target()), recipe_(stages.recipe()) {}

  Plan run(const Function& fn) {
    const char* reason = search(fn);
    const auto [width, rows] = best_.fn.tile;
    best_.notes.push_back("tile " + std::to_string(width) + " x " + std::to_string(rows) + ": " + reason);
    return std::move(best_);
  }

 private:
  // Leaves its choice in `best_`, and gives the reason why that is no larger.
  const char* search(const Function& fn) {
    // 1. The least tile. If even that is too much, one cell at a time is all that is left.
    const char* why_one_cell = reason_for_width_one(fn, output_, stages_);
    Tile least{why_one_cell != nullptr ? 1 : kLanes};
    const Plan plain = tuned(fn);
    best_ = tiled(plain, least);
    if (best_.strain > 1 || best_.fn.is_too_large) return narrow(plain);
    if (!stages_.options().widen) return why_one_cell;
    if (why_one_cell == nullptr && (why_one_cell = reason_to_prefer_one_cell(fn.signature.grid)) != nullptr)
      best_ = tiled(plain, least = {1});
    if (const char* why_not = reason_not_to_search(fn))
      return why_one_cell != nullptr ? why_one_cell : why_not;

    // 2. A separate interior, at the least tile.
    const std::optional<Plan> split = with_interior(fn);
    const bool is_split = split && try_tile(*split, least);
    if (why_one_cell != nullptr) return why_one_cell;

    // 3. Larger tiles, of whichever body won.
    const char* reason = try_larger_tiles(is_split ? *split : plain);

    // 4. The test for the edge costs the same in any tile, so a larger one may repay it. Not on a GPU, where
    // the tiles that run beside one at the edge wait for it.
    if (split && !is_split && !target_.dialect().is_gpu && is_large(best_.fn.tile))
      try_tile(*split, best_.fn.tile);
    return reason;
  }

  const char* narrow(const Plan& body) {
    const bool is_too_large = best_.fn.is_too_large;
    if (best_.fn.tile.width > 1) {
      best_ = {};  // so that two long functions are not held at once
      best_ = tiled(body, {1});
    }
    best_.is_cramped = true;
    return is_too_large ? "wider code would be too large"
                        : "wider code would take Direct3D too long to compile";
  }

  [[nodiscard]] bool has_masked_loop() const {
    bool is_masked = false;
    walk(best_.fn, best_.fn.body, [&](Id id) {
      const Inst& inst = best_.fn[id];
      is_masked |= inst.op == Op::Loop && contains(best_.fn, inst.blocks[0], Op::Any);
    });
    return is_masked;
  }

  [[nodiscard]] bool fills_device(Tile tile, const Grid& grid) const {
    const double fewest = target_.is_software ? kFewestSoftwareFragments : kFewestFragments;
    return cells_of(grid) / (tile.width * tile.rows) >= fewest;
  }

  [[nodiscard]] const char* reason_to_prefer_one_cell(const Grid& grid) const {
    if (!recipe_.may_prefer_one_cell) return nullptr;
    if (has_masked_loop()) return kCellsLeaveApart;
    const bool is_starved = !target_.is_software && !grid.dynamic && !fills_device({kLanes}, grid);
    return is_starved && best_.cost >= kLongCell ? kTooFewTiles : nullptr;
  }

  [[nodiscard]] const char* reason_not_to_search(const Function& fn) const {
    if (best_.cost * cells_of(fn.signature.grid) < kWorkWorthSearching)
      return "the job is too small to repay a larger tile";
    // Every other candidate holds this one's code and more.
    return is_short_enough(best_) ? nullptr : "the code is too long to copy for a larger tile";
  }

  [[nodiscard]] Plan tuned(const Function& fn) const {
    Stages stages = stages_;
    Plan body{fn};
    stages.tune_cell(body.fn);
    body.notes = stages.notes;
    body.has_unrolled = stages.has_unrolled;
    // Counted now, as a mask hides a loop's bound. A tile's loop turns as often as its slowest cell's.
    if (target_.cuts_loops) body.turns = analysis::total_turns(body.fn, analysis::find_ranges(body.fn));
    return body;
  }

  [[nodiscard]] Plan tiled(const Plan& body, Tile tile) const {
    Stages stages = stages_;
    stages.notes = body.notes;
    Plan made{body.fn};
    stages.make_tile(made.fn, tile);
    made.notes = stages.notes;
    made.has_unrolled = body.has_unrolled;
    if (recipe_.may_meet_direct3d && target_.compiles_slowly)
      made.strain = analysis::compile_effort(made.fn) / kMostEffort;
    // At width 1 a fragment loops over the cells of its texel, and that loop's own turns count too.
    made.turns = tile.width > 1 ? body.turns : (body.turns + 2) * kLanes;

    made.cost = analysis::likely_cost(made.fn, recipe_.machine) + recipe_.tile_overhead +
                (tile.rows > 1 ? recipe_.row_overhead * tile.rows : 0);
    made.cost /= tile.width * tile.rows;
    return made;
  }

  [[nodiscard]] std::optional<Plan> with_interior(const Function& fn) const {
    // A driver that cuts loops may count the turns of both copies. The status form, which looks for the cut,
    // must make every turn that this form does, so near that limit neither is split.
    if (2 * best_.turns > passes::kTurnsBeforeCut) return std::nullopt;
    Function split = fn;
    if (!passes::split_edges(split)) return std::nullopt;
    passes::simplify(split);
    Plan body = tuned(split);
    body.notes.emplace_back("interior split from the edge");
    return body;
  }

  // Gives whether it replaced `best_`.
  bool try_tile(const Plan& body, Tile tile) {
    Plan candidate = tiled(body, tile);
    const bool fits = !is_large(tile) || most_carried_vectors(candidate.fn) <= recipe_.most_carried_vectors;
    if (!fits || !is_better(candidate)) return false;
    best_ = std::move(candidate);
    return true;
  }

  const char* try_larger_tiles(const Plan& body) {
    const Grid& grid = body.fn.signature.grid;
    if (grid.dynamic && target_.dialect().is_gpu) return "the grid changes size";
    if (contains(body.fn, body.fn.body, Op::LocalLoad)) return "each local array is one of vectors";
    if (target_.dialect().has_textures && (grid.rank != 2 || output_.wrapped || body.fn.outputs.size() > 1)) {
      return "only one matrix that fits a texture can be drawn several rows at a time";
    }
    const bool is_masked = has_masked_loop();
    if (is_masked && target_.dialect().is_gpu) return kCellsLeaveApart;

    for (const Tile tile : recipe_.larger_tiles) {
      // In such a loop all of a tile waits for its slowest cell, so it gets two vectors at most.
      if (tile.width > padded(grid.size[0]) || tile.rows > grid.size[1] ||
          (is_masked && tile.width * tile.rows > 2 * kLanes))
        continue;
      if (const char* obstacle = obstacle_to(tile, grid)) return obstacle;
      try_tile(body, tile);
    }
    return "no larger tile is cheaper";
  }

  [[nodiscard]] const char* obstacle_to(Tile tile, const Grid& grid) const {
    if (target_.dialect().has_textures && tile.rows > target_.max_draw_buffers)
      return "the device has no more draw buffers";
    if (!target_.dialect().is_gpu) return nullptr;
    if (!fills_device(tile, grid)) return kTooFewTiles;
    // Without a loop a card mostly waits for its memory, which it hides by running many small tiles at once.
    const bool is_huge = tile.width * tile.rows > kLanes * kLanes;
    return is_huge && !target_.is_software && !contains(best_.fn, best_.fn.body, Op::Loop)
               ? "a larger tile would take more registers than its loads repay"
               : nullptr;
  }

  [[nodiscard]] bool is_better(const Plan& candidate) const {
    return candidate.cost < best_.cost * kSureGain && candidate.strain <= 1 && is_short_enough(candidate);
  }

  [[nodiscard]] bool is_short_enough(const Plan& plan) const {
    return !plan.fn.is_too_large && analysis::code_size(plan.fn, plan.fn.body) <= recipe_.most_operations;
  }

  const Output& output_;
  const Stages& stages_;
  const Target& target_;
  const Recipe& recipe_;
  Plan best_;
};

}  // namespace

const char* reason_for_width_one(const Function& fn, const Output& output, const Stages& stages) {
  if (!stages.options().widen) return "widening is turned off";
  if (contains(fn, fn.body, Op::Native)) return "a GLSL function takes one cell at a time";
  if (const char* reason = reason_in_local_arrays(fn, stages.target())) return reason;
  const Grid& grid = fn.signature.grid;
  if (stages.recipe().may_prefer_one_cell && !grid.dynamic && cells_of(grid) < kFewestSoftwareFragments)
    return "the grid is small, and shorter code compiles sooner";
  if (!stages.target().dialect().has_textures)
    return !grid.dynamic && grid.size[0] == 1 ? "the grid is one cell wide" : nullptr;
  if (output.components > 1) return "a cell fills a texel";
  return output.format == Format::FloatBytes ? "a float fills an RGBA8 texel" : nullptr;
}

Plan plan(const Function& fn, const Output& output, const Stages& stages) {
  return TileSearch(output, stages).run(fn);
}

}  // namespace lockstep::compile
