#include "webgpu/buffer.h"

#include "runtime/heap.h"

namespace lockstep::webgpu {

Buffer::Buffer(const runtime::ArrayType& type, Queue& queue)
    : runtime::Buffer(type), queue_(queue), block_(queue.lease(runtime::bytes_of(type.layout))) {}

const char* Buffer::loss() const {
  queue_.catch_up();
  if (origin_.is_spoiled()) return origin_.batch->loss.c_str();
  return lockstep_webgpu_has_failed(**block_->link)
             ? "lived only on the GPU, and was lost with the WebGPU device"
             : nullptr;
}

Block& Buffer::to_read() const {
  queue_.depend_on(origin_);
  return *block_;
}

Block& Buffer::to_write(Writing writing) {
  if (writing == Writing::Moved) queue_.depend_on(origin_);  // the rest of it stays
  origin_ = {queue_.batch(), writing};
  return *block_;
}

Block& Buffer::to_upload() {
  if (queue_.is_in_use(*block_)) block_ = queue_.lease_for_write(block_->bytes);
  return to_write(Writing::Sent);
}

}  // namespace lockstep::webgpu
