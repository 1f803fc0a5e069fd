#include "webgpu/buffer.h"

#include <algorithm>
#include <functional>

#include "runtime/heap.h"

namespace lockstep::webgpu {

Buffer::Buffer(const runtime::ArrayType& type, Queue& queue)
    : runtime::Buffer(type), queue_(queue), block_(queue.lease(runtime::bytes_of(type.layout))) {}

const char* Buffer::loss() const {
  queue_.catch_up();
  const auto spoiled = std::ranges::find_if(origins_, &Origin::is_spoiled);
  if (spoiled != origins_.end()) return spoiled->batch->loss.c_str();
  return lockstep_webgpu_has_failed(**block_->link)
             ? "lived only on the GPU, and was lost with the WebGPU device"
             : nullptr;
}

Block& Buffer::to_read() const {
  for (const Origin& origin : origins_) queue_.depend_on(origin);
  return *block_;
}

Block& Buffer::to_overwrite(Writing writing) {
  origins_.clear();
  return to_write_part(writing);
}

Block& Buffer::to_write_part(Writing writing) {
  std::erase_if(origins_, std::mem_fn(&Origin::is_sound));
  origins_.push_back({queue_.batch(), writing});
  return *block_;
}

Block& Buffer::to_upload() {
  if (queue_.is_in_use(*block_)) block_ = queue_.lease_for_write(block_->bytes);
  return to_overwrite(Writing::Sent);
}

}  // namespace lockstep::webgpu
