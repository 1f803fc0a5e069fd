#include "runtime/confirmation.h"

namespace lockstep::runtime {
namespace {

/// It is never completed if it, or any completion before it, throws.
class Undo final : public Confirmation {
 public:
  Undo(std::unique_ptr<Receipt> receipt, const StorageRef& target, HostRef mirror)
      : Confirmation(std::move(receipt)),
        target_(target),
        mirror_(std::move(mirror)),
        version_(target->version()) {}

  ~Undo() override {
    if (mirror_) target_->go_back_to(std::move(mirror_), version_);
  }

  void complete(Pending& pending) override {
    Confirmation::complete(pending);
    mirror_ = {};
  }

 private:
  StorageRef target_;
  HostRef mirror_;
  unsigned version_;
};

}  // namespace

void Confirmation::complete(Pending& /*pending*/) {
  if (const std::optional<ReportedFault> fault = receipt_->take()) explain(*fault);
}

void confirm(Backend& backend, Pending& pending) {
  if (!pending.is_awaited || backend.non_blocking() == nullptr) return;
  if (auto receipt = backend.non_blocking()->receipt(false))
    pending.add(std::make_unique<Confirmation>(std::move(receipt)));
}

Mover& mover_for(Storage& target) {
  NonBlocking* const non_blocking = target.backend()->non_blocking();
  return non_blocking != nullptr ? non_blocking->checked_mover() : target.backend()->mover();
}

void note_write(const StorageRef& target, Pending& pending) {
  HostRef mirror = target->note_buffer_written();
  NonBlocking* const non_blocking = target->backend()->non_blocking();
  if (!mirror || !pending.is_awaited || non_blocking == nullptr) return confirm(*target->backend(), pending);
  pending.add(std::make_unique<Undo>(non_blocking->receipt(true), target, std::move(mirror)));
}

}  // namespace lockstep::runtime
