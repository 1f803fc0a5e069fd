#include "runtime/confirmation.h"

namespace lockstep::runtime {

/// The copy that the host held before some writes, of which none has succeeded yet. It goes when the last of
/// them has been heard of, and if all failed, becomes the mirror again.
struct GivenUpMirror {
  GivenUpMirror(StorageRef storage, HostRef cells) : storage(std::move(storage)), cells(std::move(cells)) {}
  GivenUpMirror(const GivenUpMirror&) = delete;
  GivenUpMirror& operator=(const GivenUpMirror&) = delete;
  ~GivenUpMirror() {
    if (cells) storage->go_back_to(std::move(cells), version);
  }

  StorageRef storage;
  HostRef cells;
  unsigned version = 0;  ///< that the last of those writes made
};

namespace {

/// It is never completed if it, or any completion before it, throws.
class WriteCheck final : public Confirmation {
 public:
  WriteCheck(std::unique_ptr<Receipt> receipt, std::shared_ptr<GivenUpMirror> mirror)
      : Confirmation(std::move(receipt)), mirror_(std::move(mirror)) {}

  void complete(Pending& pending) override {
    Confirmation::complete(pending);
    mirror_->cells = {};
  }

 private:
  std::shared_ptr<GivenUpMirror> mirror_;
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
  std::shared_ptr<GivenUpMirror> mirror = target->given_up_mirror.lock();
  if (mirror && mirror->version != target->version()) mirror = nullptr;
  HostRef cells = target->note_buffer_written();
  NonBlocking* const non_blocking = target->backend()->non_blocking();
  if (!pending.is_awaited || non_blocking == nullptr) return;

  if (cells) target->given_up_mirror = mirror = std::make_shared<GivenUpMirror>(target, std::move(cells));
  if (!mirror) return confirm(*target->backend(), pending);
  mirror->version = target->version();
  pending.add(std::make_unique<WriteCheck>(non_blocking->receipt(true), std::move(mirror)));
}

}  // namespace lockstep::runtime
