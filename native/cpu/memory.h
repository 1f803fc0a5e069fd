#pragma once

#include <utility>

#include "runtime/backend.h"
#include "runtime/heap.h"

namespace lockstep::cpu {

/// The memory that kernels import, and what is where in it.
class Memory {
 public:
  /// Some of it, which is taken for as long as this or a copy lives.
  class Extent {
   public:
    /// Throws a DeviceError if there is no room.
    Extent(Memory& memory, int64_t bytes);
    Extent(const Extent& other);
    Extent& operator=(Extent other) noexcept {
      std::swap(address_, other.address_);
      std::swap(bytes_, other.bytes_);
      return *this;
    }
    ~Extent();

    [[nodiscard]] int address() const { return address_; }
    [[nodiscard]] int bytes() const { return bytes_; }
    [[nodiscard]] bool has_copies() const { return memory_.heap_.holders_of(address_) > 1; }

   private:
    Memory& memory_;
    int address_;
    int bytes_;
  };

  [[nodiscard]] int end() const { return heap_.end(); }
  [[nodiscard]] bool is_shared() const { return is_shared_; }

  /// Whether it is shared, or `share` is worth a try.
  bool may_share();

  /// Moves it, for good, to where workers can reach it. Copies in and out are then a little slower, so this
  /// waits for the first job. Gives whether it could.
  bool share();

 private:
  /// Gives it the size that the heap needs, if it can have it.
  bool fit();

  runtime::Heap heap_;
  int pages_ = 0;
  bool is_shared_ = false;
  std::optional<bool> may_share_;
};

/// A buffer on the CPU.
class Block final : public runtime::Buffer {
 public:
  Block(const runtime::ArrayType& type, const Memory::Extent& extent) : Buffer(type), extent(extent) {}

  [[nodiscard]] int address() const override { return extent.address(); }

  // An extent is whole cache lines, so either has room for the other's padding.
  bool trade_with(runtime::Buffer& other) override {
    std::swap(extent, static_cast<Block&>(other).extent);
    return true;
  }

  Memory::Extent extent;
};

}  // namespace lockstep::cpu
