#include "cpu/memory.h"

#include "base/errors.h"
#include "cpu/library.h"
#include "ir/text.h"

namespace lockstep::cpu {

Memory::Extent::Extent(Memory& memory, int64_t bytes)
    : memory_(memory), address_(memory.heap_.allocate(bytes)), bytes_(static_cast<int>(bytes)) {
  if (memory.fit()) return;
  memory.heap_.release(address_);
  throw DeviceError{
      {.message = "Out of memory: there is no room for an array of " + ir::number_text(bytes_) + " bytes",
       .hint = "work in parts, and delete the arrays that are no longer needed",
       .is_range_error = true}};
}

Memory::Extent::Extent(const Extent& other)
    : memory_(other.memory_), address_(other.address_), bytes_(other.bytes_) {
  memory_.heap_.retain(address_);
}

Memory::Extent::~Extent() {
  memory_.heap_.release(address_);
  memory_.fit();
}

bool Memory::may_share() {
  if (!may_share_) may_share_ = lockstep_cpu_may_share();
  return *may_share_;
}

bool Memory::share() {
  may_share_ = is_shared_ = lockstep_cpu_share();
  return is_shared_;
}

bool Memory::fit() {
  const int pages = runtime::Heap::pages_for(heap_.end());
  if (pages != pages_ && !lockstep_cpu_reserve(pages)) return false;
  pages_ = pages;
  return true;
}

}  // namespace lockstep::cpu
