#pragma once

#include <cstdint>
#include <vector>

#include "compile/compile.h"

namespace lockstep::runtime {

constexpr int bytes_per_element(ir::Format format) {
  return format == ir::Format::Unorm8 ? 1 : format == ir::Format::Float64 ? 8 : 4;
}

/// The size of the buffer for a result of `ir::lay_out`, on the CPU.
inline int64_t bytes_of(const ir::Layout& layout) {
  return ir::padded_length(layout) * bytes_per_element(layout.format);
}

/// Hands out addresses in the memory that WebAssembly kernels import. The lowest gap that fits wins, so a
/// repeated call touches the same pages, and the memory can shrink once its top is free.
class Heap {
 public:
  /// Kernels compute addresses as int32.
  static constexpr int64_t kLimit = (int64_t{1} << 31) - (1 << 17);

  /// Throws a DeviceError if there is no room.
  int allocate(int64_t bytes);

  /// A block is free once it has been released one time more than it was retained.
  void retain(int address) { ++block_at(address)->holders; }
  void release(int address);
  int holders_of(int address) { return block_at(address)->holders; }

  /// Every block ends at or before this.
  [[nodiscard]] int end() const {
    return blocks_.empty() ? compile::kFirstBufferAddress : blocks_.back().end;
  }

  /// The size of a memory in which `end` may be Param::Source::LastAddress.
  static int pages_for(int end);

 private:
  struct Block {
    int begin;
    int end;
    int holders = 1;
  };

  std::vector<Block>::iterator block_at(int address);

  std::vector<Block> blocks_;  ///< in use, by address
};

}  // namespace lockstep::runtime
