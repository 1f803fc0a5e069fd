#include "webgpu/queue.h"

#include <algorithm>
#include <bit>

namespace lockstep::webgpu {
namespace {

using runtime::HostRef;
using runtime::HostValue;

// What every device allows: along each axis of a dispatch, and between the starts of two sets of uniforms.
constexpr int kMostWorkgroups = 65'535;
constexpr size_t kUniformAlignment = 256 / sizeof(int32_t);

// A dispatch with fewer leaves most of a GPU idle, and so takes no less time.
constexpr double kFewestWorkgroups = 64;

// A caller that is this far ahead of the device is made to wait, so that the queue stays short.
constexpr size_t kMostUnjudged = 256;

constexpr int64_t kVectorBytes = 16;
constexpr uint32_t kFirstTag = INT32_MAX;

int parts(int whole, int part) { return (whole + part - 1) / part; }

}  // namespace

bool Queue::begin() {
  catch_up();
  pool_.hold();
  const HostValue known = link_ ? **link_ : runtime::kNoHostValue;
  if (const HostValue link = lockstep_webgpu_link(*source_, known); link != known) {
    link_ = std::make_shared<HostRef>(host, link);
    facts_.reset();
    pool_.distrust();
  }
  Facts facts = {};
  if (facts_ || !lockstep_webgpu_facts(**link_, &facts)) return false;
  facts_ = facts;
  return true;
}

void Queue::end() {
  if (open_) {
    if (status_) open_->status_cells = read(*status_, ir::Format::Uint32, sizeof(wgsl::Status));
    const Pool::Lease uniforms =
        uniforms_.empty() ? nullptr
                          : lease_with(uniforms_.data(), uniforms_.size() * sizeof(int32_t), Usage::Uniforms);
    lockstep_webgpu_submit(*open_->value, uniforms ? *uniforms->value : runtime::kNoHostValue);
    unjudged_.push_back(std::move(open_));
    status_.reset();
    uniforms_.clear();
  }
  is_in_doubt_ = false;
  pool_.release();
}

void Queue::require_device() const {
  if (lockstep_webgpu_has_failed(**link_)) throw DeviceError{{failure_of(**link_, host)}};
}

std::string Queue::renderer() const {
  return host.describe(*HostRef(host, lockstep_webgpu_renderer(**link_)));
}

const BatchRef& Queue::batch() {
  if (open_) return open_;
  open_ = std::make_shared<Batch>();
  open_->number = batches_ = (batches_ + 1) & INT32_MAX;
  open_->link = link_;
  open_->value = {host, lockstep_webgpu_begin(**link_)};
  next_tag_ = kFirstTag;
  return open_;
}

void Queue::depend_on(const Origin& origin) {
  if (origin.batch == batch() || origin.is_sound()) return;
  if (origin.batch->is_watched) doubt();  // its caller is waiting to hear, and so must ours
  open_->sources.push_back(origin);
}

void Queue::catch_up() {
  for (; !unjudged_.empty() && lockstep_webgpu_is_done(*unjudged_.front()->value); unjudged_.pop_front()) {
    Batch& done = *unjudged_.front();
    if (lockstep_webgpu_has_failed(*done.value)) pool_.distrust();
    done.judge(host);
    // What a lost device held says so by itself.
    const bool is_news = done.spoils == Writing::Sent && !lockstep_webgpu_has_failed(**done.link);
    if (is_news && !done.is_watched && !unseen_failure_) unseen_failure_ = done.failure;
  }
}

const BatchRef& Queue::watch() {
  if (!batch()->is_watched) lockstep_webgpu_expect(*open_->value);
  open_->is_watched = true;
  return open_;
}

bool Queue::is_in_doubt() const {
  return is_in_doubt_ || unjudged_.size() >= kMostUnjudged ||
         (open_ && lockstep_webgpu_is_held_up(*open_->value));
}

std::optional<Problem> Queue::take_unseen_failure() {
  catch_up();
  return std::exchange(unseen_failure_, std::nullopt);
}

void Queue::demand(const Demands& demands) {
  if (const std::optional<Problem> excess = facts_ ? demands.beyond(*facts_) : std::nullopt)
    throw DeviceError{*excess};
  Demands& most = batch()->demands;
  most = {std::max(most.bytes, demands.bytes), std::max(most.bindings, demands.bindings)};
}

Pool::Lease Queue::lease(int64_t bytes, Usage usage, int unused_by) {
  bytes = std::max((bytes + kVectorBytes - 1) / kVectorBytes, int64_t{1}) * kVectorBytes;
  if (usage == Usage::Storage) demand({.bytes = bytes});
  if (Pool::Lease idle = pool_.reuse(bytes, usage, unused_by)) return idle;
  doubt();
  return pool_.make(host, link_, bytes, usage);
}

Pool::Lease Queue::lease(int64_t bytes, Usage usage) { return lease(bytes, usage, Pool::kNoBatch); }

Pool::Lease Queue::lease_for_write(int64_t bytes, Usage usage) {
  return lease(bytes, usage, batch()->number);
}

// Sizes are rounded up to a power of two, as they seldom repeat exactly.
Pool::Lease Queue::lease_with(const void* data, size_t bytes, Usage usage) {
  Pool::Lease block = lease_for_write(static_cast<int64_t>(std::bit_ceil(bytes)), usage);
  lockstep_webgpu_write(*open_->value, use(*block), data, static_cast<int>(bytes));
  return block;
}

HostValue Queue::use(Block& block) {
  block.last_batch = batch()->number;
  return *block.value;
}

void Queue::compile(Shader& shader) {
  const BatchRef& trial = shader.trial;
  if (!trial || trial->link != link_ || trial->spoils == Writing::Sent) shader.trial = batch();
  if (shader.trial->is_judged) return;
  doubt();
  lockstep_webgpu_compile(*batch()->value, *shader.value);
}

Bindings Queue::bind(std::array<int, 2> first_tile, std::span<const int32_t> words) {
  const size_t start = (uniforms_.size() + kUniformAlignment - 1) / kUniformAlignment * kUniformAlignment;
  uniforms_.resize(start);
  uniforms_.insert(uniforms_.end(), {first_tile[0], first_tile[1], static_cast<int32_t>(next_tag_), 0});
  uniforms_.insert(uniforms_.end(), words.begin(), words.end());
  return {static_cast<int>(start * sizeof(int32_t)),
          static_cast<int>((uniforms_.size() - start) * sizeof(int32_t)), bound_.data(),
          static_cast<int>(bound_.size())};
}

void Queue::dispatch(const Dispatch& dispatch) {
  demand({.bindings = static_cast<int>(dispatch.blocks.size()) + (dispatch.reports_faults ? 1 : 0)});
  compile(dispatch.shader);
  const HostValue open = *open_->value;
  if (dispatch.reports_faults && !status_) {
    status_ = lease(sizeof(wgsl::Status));
    lockstep_webgpu_clear(open, use(*status_));
  }
  bound_.clear();
  for (Block* const block : dispatch.blocks) bound_.push_back(use(*block));
  if (dispatch.reports_faults) bound_.push_back(use(*status_));

  // Bands are of workgroups here. One that is cut short for its cost is a submission of its own, which the
  // system's watchdog times afresh.
  const auto [width, height] = dispatch.workgroup;
  const double affordable =
      std::max(runtime::kOperationsPerSubmission / (std::max(dispatch.tile_cost, 1.0) * width * height),
               kFewestWorkgroups);
  const runtime::Band& tiles = dispatch.part.tiles;
  const runtime::Bands bands(
      {tiles.column / width, tiles.row / height, parts(tiles.columns, width), parts(tiles.rows, height)},
      affordable, 1);
  if (dispatch.reports_faults && dispatch.part.continues) ++next_tag_;
  for (int i = 0; i < bands.size(); ++i) {
    if (i > 0 || dispatch.part.starts_submission) lockstep_webgpu_flush(open);
    const runtime::Band band = bands[i];
    for (int row = 0; row < band.rows; row += kMostWorkgroups) {
      for (int column = 0; column < band.columns; column += kMostWorkgroups) {
        const Bindings bindings =
            bind({(band.column + column) * width, (band.row + row) * height}, dispatch.words);
        lockstep_webgpu_dispatch(open, *dispatch.shader.value, &bindings,
                                 std::min(band.columns - column, kMostWorkgroups),
                                 std::min(band.rows - row, kMostWorkgroups));
      }
    }
  }
  if (dispatch.reports_faults) --next_tag_;
}

void Queue::draw(Shader& shader, std::span<const int32_t> words, Block& block, HostValue context) {
  compile(shader);
  bound_ = {use(block)};
  const Bindings bindings = bind({}, words);
  lockstep_webgpu_draw(*open_->value, *shader.value, &bindings, context);
}

HostRef Queue::read(Block& block, ir::Format format, int64_t bytes) {
  const HostValue open = *batch()->value;
  const HostValue staging = use(*open_->staging.emplace_back(lease(bytes, Usage::Staging)));
  lockstep_webgpu_copy(open, use(block), staging, 0, static_cast<double>(bytes));
  return {host, lockstep_webgpu_receive(open, staging, format, static_cast<double>(bytes))};
}

}  // namespace lockstep::webgpu
