#include "webgpu/pool.h"

#include <algorithm>

#include "webgpu/library.h"

namespace lockstep::webgpu {
namespace {

constexpr size_t kMostIdleBlocks = 64;
constexpr int64_t kMostIdleBytes = int64_t{256} << 20;

}  // namespace

Block::Block(runtime::Host& host, LinkRef link, int64_t bytes, Usage usage, int epoch)
    : link(std::move(link)),
      value(host,
            lockstep_webgpu_new_block(**this->link, static_cast<double>(bytes), static_cast<int>(usage))),
      bytes(bytes),
      usage(usage),
      epoch(epoch) {}

Block::~Block() { lockstep_webgpu_free_block(*value); }

Pool::Lease Pool::reuse(int64_t bytes, Usage usage, int unused_by) {
  const auto found = std::ranges::find_if(idle_, [&](const std::unique_ptr<Block>& idle) {
    return idle->bytes == bytes && idle->usage == usage && idle->epoch == epoch_ &&
           idle->last_batch != unused_by;
  });
  if (found == idle_.end()) return {nullptr, {this}};
  Lease block(found->release(), {this});
  idle_.erase(found);
  return block;
}

Pool::Lease Pool::make(runtime::Host& host, LinkRef link, int64_t bytes, Usage usage) {
  return {std::make_unique<Block>(host, std::move(link), bytes, usage, epoch_).release(), {this}};
}

void Pool::release() {
  is_held_ = false;
  trim();
}

void Pool::keep(std::unique_ptr<Block> block) {
  idle_.push_back(std::move(block));
  if (!is_held_) trim();
}

void Pool::trim() {
  std::erase_if(idle_,
                [&](const auto& idle) { return idle->epoch != epoch_ || idle->bytes > kMostIdleBytes; });
  int64_t bytes = 0;
  for (const auto& idle : idle_) bytes += idle->bytes;
  auto kept = idle_.begin();
  for (; static_cast<size_t>(idle_.end() - kept) > kMostIdleBlocks || bytes > kMostIdleBytes; ++kept)
    bytes -= (*kept)->bytes;
  idle_.erase(idle_.begin(), kept);
}

}  // namespace lockstep::webgpu
