#pragma once

#include <memory>
#include <vector>

#include "runtime/host.h"

namespace lockstep::webgpu {

/// A device of the shim's, which may be lost or not yet open. See library.h.
using LinkRef = std::shared_ptr<const runtime::HostRef>;

/// As GPUBufferUsage.
enum class Usage : uint16_t {
  Storage = 0xbc,   ///< STORAGE, COPY_SRC and COPY_DST; and VERTEX and INDEX, for renderers
  Uniforms = 0x48,  ///< UNIFORM and COPY_DST
  Staging = 0x09,   ///< MAP_READ and COPY_DST
};

/// A GPUBuffer.
struct Block {
  Block(runtime::Host& host, LinkRef link, int64_t bytes, Usage usage, int epoch);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block();

  const LinkRef link;
  const runtime::HostRef value;
  const int64_t bytes;
  const Usage usage;
  const int epoch;

  /// The number of the latest batch that has a command which uses it, or -1.
  int last_batch = -1;
};

/// Keeps blocks that are no longer in use, so that a repeated call makes none. The device works in order, so
/// a block can be leased again while commands that use it are still queued.
class Pool {
 public:
  struct Return {
    Pool* pool;
    void operator()(Block* block) const { pool->keep(std::unique_ptr<Block>(block)); }
  };

  /// A block that goes back to the pool when it is dropped.
  using Lease = std::unique_ptr<Block, Return>;

  static constexpr int kNoBatch = -2;

  /// An idle block of this size that no command of the batch `unused_by` uses, or null.
  Lease reuse(int64_t bytes, Usage usage, int unused_by);
  Lease make(runtime::Host& host, LinkRef link, int64_t bytes, Usage usage);

  /// Keeps none of the blocks that there are now, since any of them may be invalid.
  void distrust() { ++epoch_; }

  /// From `hold` until `release` no block is freed: a command that uses it may not have been submitted.
  void hold() { is_held_ = true; }
  void release();

 private:
  void keep(std::unique_ptr<Block> block);
  void trim();

  std::vector<std::unique_ptr<Block>> idle_;  ///< the longest idle comes first
  int epoch_ = 0;
  bool is_held_ = false;
};

}  // namespace lockstep::webgpu
