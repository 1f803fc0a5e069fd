#include "runtime/heap.h"

#include <algorithm>

#include "base/errors.h"
#include "passes/address_memory.h"
#include "runtime/text.h"

namespace lockstep::runtime {
namespace {

constexpr int64_t kCacheLine = 64;
constexpr int kPageBytes = 1 << 16;

}  // namespace

int Heap::allocate(int64_t bytes) {
  const int64_t size = (bytes / kCacheLine + 1) * kCacheLine;
  int64_t begin = compile::kFirstBufferAddress;
  auto next = blocks_.begin();
  for (; next != blocks_.end() && next->begin - begin < size; ++next) begin = next->end;
  if (begin + size > kLimit) {
    throw DeviceError{{.message = "Out of memory: an array of " + number_text(static_cast<double>(bytes)) +
                                  " bytes is too large, as the CPU backend holds at most " +
                                  number_text(kLimit) + " bytes of inputs and outputs at once",
                       .hint = "work in parts, and delete the arrays that are no longer needed",
                       .is_range_error = true}};
  }
  return blocks_.insert(next, {static_cast<int>(begin), static_cast<int>(begin + size)})->begin;
}

std::vector<Heap::Block>::iterator Heap::block_at(int address) {
  return std::ranges::lower_bound(blocks_, address, {}, &Block::begin);
}

void Heap::release(int address) {
  const auto block = block_at(address);
  if (--block->holders == 0) blocks_.erase(block);
}

int Heap::pages_for(int end) { return (end + passes::kSpareBytes + kPageBytes - 1) / kPageBytes; }

}  // namespace lockstep::runtime
