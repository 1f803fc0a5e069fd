#include "runtime/heap.h"

#include <gmock/gmock.h>

#include "support/fakes.h"

namespace lockstep::runtime::testing {
namespace {

TEST(Heap, FillsTheLowestGapThatFits) {
  Heap heap;
  const int small = heap.allocate(100);
  heap.allocate(0);
  const int large = heap.allocate(1000);
  const int last = heap.allocate(1);
  heap.release(small);
  heap.release(large);
  EXPECT_EQ(heap.allocate(500), large);
  EXPECT_EQ(heap.allocate(100), small);
  EXPECT_GT(heap.allocate(1000), last);
}

TEST(Heap, KeepsABlockForItsLastHolder) {
  Heap heap;
  const int block = heap.allocate(100);
  heap.retain(block);
  heap.release(block);
  EXPECT_NE(heap.allocate(100), block);
  heap.release(block);
  EXPECT_EQ(heap.allocate(100), block);
}

TEST(Heap, ShrinksWhenItsTopIsFree) {
  Heap heap;
  const int block = heap.allocate(1 << 24);
  EXPECT_GE(heap.end(), block + (1 << 24));
  heap.release(block);
  EXPECT_EQ(heap.end(), compile::kFirstBufferAddress);
  EXPECT_EQ(Heap::pages_for(1 << 16), 2);
}

TEST(Heap, RefusesWhatNoInt32CouldAddress) {
  Heap heap;
  heap.allocate(1 << 30);
  const int end = heap.end();
  EXPECT_THAT(refusal([&] { heap.allocate(1 << 30); }), ::testing::HasSubstr("1073741824 bytes"));
  EXPECT_EQ(heap.end(), end);
}

}  // namespace
}  // namespace lockstep::runtime::testing
