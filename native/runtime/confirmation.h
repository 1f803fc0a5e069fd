#pragma once

#include "runtime/pending.h"

// How awaited work learns that it went well, on a backend that cannot block.

namespace lockstep::runtime {

/// Takes a receipt, which must not be null.
class Confirmation : public Completion {
 public:
  explicit Confirmation(std::unique_ptr<Receipt> receipt) : receipt_(std::move(receipt)) {}

  bool start(Visit& /*visit*/) override { return true; }
  void complete(Pending& pending) override;

 private:
  /// Of work that may report one. It throws.
  virtual void explain(const ReportedFault& /*fault*/) {}

  std::unique_ptr<Receipt> receipt_;
};

/// For work that reads nothing back, and so would otherwise not learn of a refusal. It needs a Visit.
void confirm(Backend& backend, Pending& pending);

/// For the steps of a write in place, which must leave `target` as it was if a check before them fails.
Mover& mover_for(Storage& target);

/// Follows such a write. Should the submission fail, the host gets back the copy that it held.
void note_write(const StorageRef& target, Pending& pending);

}  // namespace lockstep::runtime
