#include "runtime/pending.h"

#include <algorithm>

namespace lockstep::runtime {
namespace {

/// So a long pipeline holds the statuses of 16 small steps at most, or of one large step.
constexpr int64_t kMostCellsHeld = 1 << 20;
constexpr int64_t kLeastCellsOfOne = 1 << 16;

}  // namespace

bool Ticket::start(Visit& visit) {
  if (!buffer_) return transfer_ != nullptr;
  visit.go_to(*backend_);
  transfer_ = backend_->start_download(*buffer_);
  if (!transfer_) cells(visit);
  buffer_.reset();
  return transfer_ != nullptr;
}

HostRef& Ticket::cells(Visit& visit) {
  if (transfer_) {
    cells_ = std::exchange(transfer_, nullptr)->take();
  } else if (buffer_) {
    visit.go_to(*backend_);
    cells_ = backend_->download(*buffer_, spare_);
    buffer_.reset();
  }
  return cells_;
}

bool Completion::start(Visit& visit) {
  bool is_under_way = false;
  for (Ticket& ticket : tickets) is_under_way |= ticket.start(visit);
  return is_under_way;
}

void Pending::add(std::unique_ptr<Completion> completion, int64_t cells) {
  if (is_awaited && visit.backend() != nullptr && visit.backend()->non_blocking() != nullptr) {
    completion->start(visit);
  } else if (cells_held_ >= kMostCellsHeld) {
    complete_all();
  }
  cells_held_ += std::max(cells, kLeastCellsOfOne);
  completions_.push_back(std::move(completion));
}

void Pending::complete_all() {
  for (const auto& completion : completions_) completion->complete(*this);
  completions_.clear();
  cells_held_ = 0;
}

bool Pending::start_reads() {
  bool is_under_way = false;
  for (const auto& completion : completions_) is_under_way |= completion->start(visit);
  for (Result& result : results) is_under_way |= result.ticket.start(visit);
  visit.end();
  return is_under_way;
}

void Pending::finish() {
  complete_all();
  for (Result& result : results) result.ticket.cells(visit);
  visit.end();
}

}  // namespace lockstep::runtime
