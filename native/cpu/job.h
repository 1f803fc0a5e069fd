#pragma once

#include <optional>

#include "cpu/module.h"
#include "runtime/tasks.h"

namespace lockstep::cpu {

/// Launches of one submission that are put off, so that other threads can run them.
///
/// Invariant: this thread never waits for another. What a job writes is only ever downloaded, after the job
/// has been awaited. It holds every extent that it uses, and whoever would write to one meanwhile takes a new
/// one.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  void add(Module& module, const runtime::Launch& launch, const runtime::Words& params,
           const runtime::Band& tiles, double cost);

  /// An extent of this size that only the launches so far use, so that a later one may write to it.
  [[nodiscard]] const Memory::Extent* spare_extent(int64_t bytes) const;

  /// Runs the launches so far on this thread.
  void run_here();

  /// Hands the launches to at most `threads` others if that pays, and else runs them. Either way the host
  /// gets a promise, which settles after those of earlier jobs.
  void start(Memory& memory, int threads);
  [[nodiscard]] bool has_started() const { return handle_ != 0; }

  /// For when that has settled. Throws if a thread failed.
  void finish();

 private:
  runtime::Region hold(const runtime::Buffer& buffer);

  std::vector<runtime::DeferredLaunch> launches_;
  std::vector<std::shared_ptr<Module>> modules_;
  std::vector<Memory::Extent> extents_;
  std::shared_ptr<Memory::Extent> frames_;
  int handle_ = 0;
};

}  // namespace lockstep::cpu
