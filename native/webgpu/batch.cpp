#include "webgpu/batch.h"

#include <algorithm>

#include "ir/text.h"

namespace lockstep::webgpu {
namespace {

std::optional<Problem> refusal_of(const Batch& batch, runtime::Host& host) {
  if (!lockstep_webgpu_has_failed(*batch.value)) return std::nullopt;
  // A batch that was queued before the device opened could not be held to its limits then.
  Facts facts = {};
  const bool has_facts = lockstep_webgpu_facts(**batch.link, &facts);
  if (std::optional<Problem> excess = has_facts ? batch.demands.beyond(facts) : std::nullopt) return excess;
  return Problem{failure_of(*batch.value, host)};
}

}  // namespace

std::string failure_of(runtime::HostValue value, runtime::Host& host) {
  return host.describe(*runtime::HostRef(host, lockstep_webgpu_failure(value)));
}

bool Origin::is_spoiled() const { return batch->spoils && writing >= *batch->spoils; }

bool Origin::is_sound() const { return batch->is_judged && !is_spoiled(); }

std::optional<Problem> Demands::beyond(const Facts& facts) const {
  if (static_cast<double>(bytes) > facts.most_bytes) {
    return Problem{
        .message = "An array of " + ir::number_text(static_cast<double>(bytes)) +
                   " bytes, padding included, is too large: a buffer of this WebGPU device holds " +
                   ir::number_text(facts.most_bytes),
        .hint = "split the job into parts",
        .is_range_error = true};
  }
  if (bindings <= facts.most_bindings) return std::nullopt;
  return Problem{.message = "The kernel needs " + std::to_string(bindings) +
                            " storage buffers for its arrays and results, but this WebGPU device binds " +
                            std::to_string(facts.most_bindings),
                 .hint = "join some of the arrays into one matrix",
                 .is_range_error = true};
}

void Batch::judge(runtime::Host& host) {
  const auto spoiled = std::ranges::find_if(sources, &Origin::is_spoiled);
  if (std::optional<Problem> refusal = refusal_of(*this, host)) {
    spoils = Writing::Sent;
    failure = std::move(*refusal);
    loss = "cannot be trusted, since the work that wrote it failed: " + failure.message;
  } else if (spoiled != sources.end()) {
    spoils = Writing::Moved;
    loss = spoiled->batch->loss;
    failure = {.message = "An array's data " + loss, .hint = "run the kernel that made it again"};
  } else if (status_cells) {
    for (int word = 0; word < wgsl::kStatusWords; ++word)
      status[word] = static_cast<uint32_t>(host.get(*status_cells, word));
    if (status[0] != 0) {
      spoils = Writing::Computed;
      loss = "cannot be trusted, since an earlier call failed while computing it";
    }
  }
  is_judged = true;
  sources = {};
  staging.clear();
  value = {};
  status_cells = {};
}

void Batch::require_sound() const {
  if (!is_judged) throw DeviceError{{"The GPU instance was destroyed before the result arrived"}};
  if (spoils && *spoils != Writing::Computed) throw DeviceError{failure};
}

}  // namespace lockstep::webgpu
