#pragma once

#include <memory>
#include <vector>

#include "runtime/storage.h"

namespace lockstep::runtime {

/// A read of a buffer that has been asked for, and need not have happened.
class Ticket {
 public:
  Ticket() = default;

  /// Of `storage` as it is now, which needs a Visit. `spare` is as for `Backend::download`.
  explicit Ticket(Storage& storage, HostValue spare = kNoHostValue)
      : backend_(storage.backend()), buffer_(storage.buffer()), spare_(spare) {}

  /// Begins the read, and says whether it is still under way. From now on the buffer may be written.
  bool start(Visit& visit);

  /// The whole padded buffer. It waits if it must.
  HostRef& cells(Visit& visit);

 private:
  Backend* backend_ = nullptr;
  BufferRef buffer_;
  HostValue spare_ = kNoHostValue;
  std::unique_ptr<Transfer> transfer_;
  HostRef cells_;
};

/// What a submission gives its caller: a storage, cells or a number.
struct Result {
  ArrayType type = {};
  StorageRef storage = {};
  Ticket ticket = {};
  double number = 0;
};

class Pending;

/// What is left to do once some tickets have arrived, such as to look for a fault.
class Completion {
 public:
  Completion() = default;
  Completion(const Completion&) = delete;
  Completion& operator=(const Completion&) = delete;
  virtual ~Completion() = default;

  /// As `Ticket::start`. Harmless when repeated.
  virtual bool start(Visit& visit);
  virtual void complete(Pending& pending) = 0;

  std::vector<Ticket> tickets;
};

/// Work that has been submitted, with all that is needed to finish it: nothing here refers to the caller's
/// arguments. A blocking call goes straight to `finish`. An awaited one calls `start_reads`, lets the host
/// await the promises of those reads, and then calls `finish`.
class Pending {
 public:
  explicit Pending(bool is_awaited) : is_awaited(is_awaited) {}

  /// `cells` is the size of what the completion holds on to. If too much is held, the earlier ones are done
  /// now. On a backend that cannot block it is started at once, so that no later write reaches its tickets.
  void add(std::unique_ptr<Completion> completion, int64_t cells = 0);

  /// Does the completions so far, in order, waiting if it must. Where a backend can, a write in place
  /// comes only after this, so that a fault leaves its target as it was and no ticket sees the write.
  void complete_all();

  /// Says whether any read is still under way.
  bool start_reads();

  /// Throws the first fault. Otherwise every result has arrived.
  void finish();

  const bool is_awaited;
  std::vector<Result> results;
  Visit visit;

 private:
  std::vector<std::unique_ptr<Completion>> completions_;
  int64_t cells_held_ = 0;
};

}  // namespace lockstep::runtime
