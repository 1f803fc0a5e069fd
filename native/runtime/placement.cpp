#include "runtime/placement.h"

#include <algorithm>

namespace lockstep::runtime {
namespace {

// The card that is supposed is a modest one, so that a doubtful call stays on the CPU. Times are in
// milliseconds.

/// From queueing a call to hearing of its result, however small it is.
constexpr double kTrip = 1;
constexpr double kBytesPerMillisecond = 2e6;

/// A card runs this many cells at once, each so many times slower than a core does.
constexpr double kCellsInFlight = 4096;
constexpr double kSlowdownOfCell = 80;

/// Of a recurrence's wavefront, however few its cells.
constexpr double kStep = 0.01;

}  // namespace

bool repays_trip(const compile::Compiled& compiled, const Request& request, bool is_reduced, int threads) {
  const auto& [width, height, depth] = request.grid.size;
  const double cells = 1.0 * width * height * depth;
  double cell_time = 0;
  for (const compile::Routine& routine : compiled.routines)
    cell_time += routine.cost / kOperationsPerMillisecond;

  double words = is_reduced ? 0 : cells * static_cast<double>(compiled.outputs.size());
  for (int i = 0; i < request.argument_count; ++i) {
    if (request[i].is_array()) words += static_cast<double>(ir::padded_length(request[i].type().layout));
  }
  const double steps = compiled.sweep ? width + height + depth : 1;
  const double on_card = kTrip + 4 * words / kBytesPerMillisecond + steps * kStep +
                         cell_time * kSlowdownOfCell * std::max(steps, cells / kCellsInFlight);
  return on_card < cell_time * cells / (compiled.sweep ? 1 : std::max(threads, 1));
}

}  // namespace lockstep::runtime
