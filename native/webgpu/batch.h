#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.h"
#include "webgpu/library.h"
#include "webgpu/pool.h"
#include "wgsl/status.h"

// Later work is queued before the device has said how earlier work went. So each buffer knows the batch that
// wrote it, and each batch knows those that it read from. They are judged in order, once they are done.
//
// The invariant: a batch is judged sound only if the device took all of it, and nothing that it read was
// spoiled. So a failure reaches everything that was computed from it, however far the queue had run ahead.

namespace lockstep::webgpu {

/// How a batch wrote a buffer. Whatever spoils one of these spoils those after it.
enum class Writing : uint8_t {
  Sent,      ///< from the host: spoiled if the device refused the batch
  Moved,     ///< in place, unless there was a fault: spoiled also if the batch read what was spoiled
  Computed,  ///< by a kernel: spoiled also by a fault
};

struct Batch;

struct Origin {
  std::shared_ptr<Batch> batch;
  Writing writing = Writing::Sent;

  /// Neither holds until the batch is judged.
  [[nodiscard]] bool is_spoiled() const;
  [[nodiscard]] bool is_sound() const;
};

/// Of a link or a batch that has failed.
std::string failure_of(runtime::HostValue value, runtime::Host& host);

/// The most that a batch asks of a device.
struct Demands {
  int64_t bytes = 0;
  int bindings = 0;

  [[nodiscard]] std::optional<Problem> beyond(const Facts& facts) const;
};

/// The work of one Visit.
struct Batch {
  /// Call it once the batch is done, and all before it have been judged. It lets go of all but the verdict.
  void judge(runtime::Host& host);

  /// Throws unless it has been judged, and nothing but a fault went wrong.
  void require_sound() const;

  int number = 0;
  LinkRef link;
  runtime::HostRef value;
  std::vector<Origin> sources;
  std::vector<Pool::Lease> staging;
  runtime::HostRef status_cells;  ///< if it can report a fault
  Demands demands;
  bool is_watched = false;  ///< somebody will ask how it went

  // The verdict.
  bool is_judged = false;
  std::optional<Writing> spoils;
  Problem failure;   ///< if it spoils what it moved
  std::string loss;  ///< as `Buffer::loss`
  wgsl::Status status = {};
};

using BatchRef = std::shared_ptr<Batch>;

}  // namespace lockstep::webgpu
