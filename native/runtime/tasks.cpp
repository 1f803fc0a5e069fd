#include "runtime/tasks.h"

#include <algorithm>

namespace lockstep::runtime {
namespace {

/// Enough that threads end together, though cells differ in cost and cores in speed.
constexpr double kBandsPerThread = 8;

/// A band must repay the taking of it: an atomic addition, or else a message each way.
constexpr double kLeastBand = 1e5;
constexpr double kLeastCopiedBand = 5e6;

/// To send a byte costs about five operations, and the copies may take a quarter of the time of the work.
constexpr double kWorkPerCopiedByte = 20;

using Regions = std::vector<Region>;

double bytes_in(const Regions& regions) {
  double bytes = 0;
  for (const Region& region : regions) bytes += region.bytes;
  return bytes;
}

void include(Regions& regions, const Regions& more) {
  for (const Region& region : more) {
    if (std::ranges::count(regions, region.address, &Region::address) == 0) regions.push_back(region);
  }
}

bool is_one_row(const ir::Grid& grid) { return grid.size[1] == 1 && grid.size[2] == 1; }

/// The units of an output that belong to earlier tiles. The last tile of an axis steps back over the one
/// before, but those cells are not its own.
int64_t units_before(const DeferredLaunch& launch, int column, int row) {
  if (is_one_row(launch.grid)) return int64_t{column} * launch.tile.width;
  const int per_plane = launch.tiles.rows / launch.grid.size[2];
  return row / per_plane * launch.grid.size[1] + row % per_plane * launch.tile.rows;
}

Regions written_by(const DeferredLaunch& launch, const Band& band) {
  Regions regions = launch.writes;
  for (Region& region : regions) {
    const auto offset_of = [&](int column, int row) {
      return static_cast<int>(
          std::min<int64_t>(units_before(launch, column, row) * region.unit, region.bytes));
    };
    const int begin = offset_of(band.column, band.row);
    region = {region.address + begin, offset_of(band.column + band.columns, band.row + band.rows) - begin};
  }
  return regions;
}

class Planner {
 public:
  Planner(int threads, bool is_shared) : threads_(threads), is_shared_(is_shared) {}

  Words plan(std::span<const DeferredLaunch> launches) {
    double cost = 0;
    for (const DeferredLaunch& launch : launches) {
      cost += launch.cost;
      const int crew = crew_for(launch);
      if (crew > 1) {
        end_serial_task();
        add_stage(launch, crew);
      } else {
        add_run(launch, launch.tiles);
        include(reads_, launch.reads);
        include(writes_, launch.writes);
      }
    }
    end_serial_task();
    if (cost < std::max(least_work_for_threads(is_shared_), copied_bytes_ * kWorkPerCopiedByte))
      words_.clear();
    return std::move(words_);
  }

 private:
  [[nodiscard]] double least_band() const { return is_shared_ ? kLeastBand : kLeastCopiedBand; }

  [[nodiscard]] int crew_for(const DeferredLaunch& launch) const {
    if (launch.is_serial || (!is_shared_ && launch.writes.front().unit == 0)) return 1;
    const double affordable =
        (launch.cost / kWorkPerCopiedByte - bytes_in(launch.writes)) / (bytes_in(launch.reads) + 1);
    return static_cast<int>(
        std::clamp(std::min(launch.cost / least_band(), is_shared_ ? threads_ : affordable), 1.0, threads_));
  }

  void add_stage(const DeferredLaunch& launch, int crew) {
    const double count = std::min(launch.cost / least_band(), crew * kBandsPerThread);
    const double tiles = 1.0 * launch.tiles.columns * launch.tiles.rows / count;
    // What a band sends back must lie together.
    const bool takes_whole_rows = !is_shared_ && !is_one_row(launch.grid);
    const Bands bands(launch.tiles, std::max<double>(tiles, takes_whole_rows ? launch.tiles.columns : 1), 1);
    const int earlier = task_count_;
    for (int i = 0; i < bands.size(); ++i) {
      add_run(launch, bands[i]);
      add_task(earlier, crew, launch.reads, written_by(launch, bands[i]));
    }
    if (!is_shared_) copied_bytes_ += crew * bytes_in(launch.reads) + bytes_in(launch.writes);
  }

  void end_serial_task() {
    if (runs_.empty()) return;
    if (!is_shared_) copied_bytes_ += bytes_in(reads_) + bytes_in(writes_);
    add_task(task_count_, 1, std::exchange(reads_, {}), std::exchange(writes_, {}));
  }

  void add_run(const DeferredLaunch& launch, const Band& tiles) {
    const double most = kOperationsPerCall / launch.cost * launch.tiles.columns * launch.tiles.rows;
    const Bands bands(tiles, most, 1);
    for (int i = 0; i < bands.size(); ++i) {
      const auto [column, row, columns, rows] = bands[i];
      for (const int word :
           {launch.module, column, column + columns, row, row + rows, static_cast<int>(launch.params.size())})
        runs_.push_back(word);
      for (const int word : launch.params) runs_.push_back(word);
    }
  }

  void add_task(int earlier, int crew, const Regions& reads, const Regions& writes) {
    const size_t start = words_.size();
    for (const int word : {0, earlier, crew}) words_.push_back(word);
    add_list(reads);
    add_list(writes);
    for (const int word : std::exchange(runs_, {})) words_.push_back(word);
    words_[start] = static_cast<int>(words_.size() - start);
    ++task_count_;
  }

  void add_list(const Regions& regions) {
    words_.push_back(static_cast<int>(2 * regions.size() + 1));
    for (const Region& region : regions) {
      words_.push_back(region.address);
      words_.push_back(region.bytes);
    }
  }

  double threads_;
  bool is_shared_;
  Words words_;
  int task_count_ = 0;
  double copied_bytes_ = 0;

  // Of the task in hand.
  Words runs_;
  Regions reads_;
  Regions writes_;
};

}  // namespace

Words plan_tasks(std::span<const DeferredLaunch> launches, int threads, bool is_shared) {
  return Planner(threads, is_shared).plan(launches);
}

}  // namespace lockstep::runtime
