#pragma once

#include "webgpu/queue.h"

namespace lockstep::webgpu {

/// An array's block, and what wrote it.
class Buffer final : public runtime::Buffer {
 public:
  Buffer(const runtime::ArrayType& type, Queue& queue);

  /// Of a buffer that a `Backend` made.
  static const Buffer& of(const runtime::Buffer& buffer) { return static_cast<const Buffer&>(buffer); }
  static Buffer& of(runtime::Buffer& buffer) { return static_cast<Buffer&>(buffer); }

  /// The block's host value.
  [[nodiscard]] int address() const override { return *block_->value; }
  [[nodiscard]] const char* loss() const override;

  // Each gives the block, to be used so by the open batch.

  [[nodiscard]] Block& to_read() const;
  Block& to_overwrite(Writing writing);
  Block& to_write_part(Writing writing);

  /// For a write from the host.
  Block& to_upload();

 private:
  Queue& queue_;
  Pool::Lease block_;
  std::vector<Origin> origins_;  ///< of all that it holds, but for what is known to be sound
};

}  // namespace lockstep::webgpu
