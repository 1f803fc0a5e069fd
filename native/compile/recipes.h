#pragma once

#include <span>

#include "analysis/cost.h"
#include "compile/compile.h"

namespace lockstep::compile {

/// How code is made for a language: a row of the table in recipes.cpp. `ir::Dialect` has the row of what the
/// language can do, which passes ask.
struct Recipe {
  /// The pass that turns each read into fetches or loads, and what `explain` calls those.
  void (*address)(ir::Function& fn, const ir::Target& target);
  const char* reads_are_called;

  /// The pass that says which tile is whose, and writes the results.
  void (*launch)(ir::Function& fn, const ir::Target& target, const Output& output);

  /// The first `floats` of `fn.params` are Floats, and the rest Ints.
  std::string (*print)(const ir::Function& fn, const ir::Target& target, const Output& output, int floats);
  bool prints_text;
  bool runs_glsl;       ///< a user's native functions
  const char* runs_on;  ///< for messages

  std::span<const Tile> larger_tiles;  ///< than one vector, in the order in which they are tried
  bool may_prefer_one_cell = false;    ///< width 1 wastes nothing, and so is a tile like any other
  size_t most_carried_vectors;         ///< by a loop of such a tile
  double most_operations;              ///< in a tile's code; compile time and register use grow with it

  analysis::Machine machine;
  double branch_cost = 5;  ///< so a side of no more operations is better computed whether it is wanted or not
  double tile_overhead;    ///< the cost of starting a tile
  double row_overhead;     ///< and of each of its rows, if it has several

  bool may_meet_direct3d;  ///< whose compiler is slow, and has faults that the last passes hide from it
  bool has_watchdog;       ///< a long launch resets the device, so each call's cost must be estimated
};

const Recipe& recipe_for(const ir::Target& target);

}  // namespace lockstep::compile
