#pragma once

#include <span>

#include "runtime/backend.h"

// How the CPU's threads share out the launches of one submission. web/src/engine/threads runs the result.

namespace lockstep::runtime {

/// A buffer in the CPU's memory, in bytes.
struct Region {
  int address = 0;
  int bytes = 0;
  int unit =
      0;  ///< of an output: a row; or a cell, if the grid is one row; 0 if it is not laid out as the grid
};

/// A launch on the CPU that has been put off.
struct DeferredLaunch {
  int module = 0;  ///< its index among those of the job
  Words params;
  ir::Grid grid;
  ir::Tile tile;
  Band tiles;
  double cost = 0;         ///< of all the tiles
  bool is_serial = false;  ///< the tiles must be run in order
  std::vector<Region> reads;
  std::vector<Region> writes;
};

/// Cuts `launches` into *tasks*, which any thread may take, in order. A task is a band of one launch, or all
/// of some launches that are not worth sharing out. The tasks of one launch are a *stage*. Gives none if one
/// thread would do better. Unless memory `is_shared`, a thread is sent what a task reads, and sends back what
/// it wrote.
///
///     task:    its length, the number of tasks in earlier stages, how many threads its stage is worth,
///              list(reads), list(writes), runs...
///     list:    its length, and then the address and the bytes of each region
///     run:     module, first column, end column, first row, end row, the number of params, params...
Words plan_tasks(std::span<const DeferredLaunch> launches, int threads, bool is_shared);

/// The least work, in operations, that repays waking other threads and hearing from them.
constexpr double least_work_for_threads(bool is_shared) { return is_shared ? 4e6 : 3e7; }

}  // namespace lockstep::runtime
