#include "runtime/storage.h"

#include <gmock/gmock.h>

#include "support/fakes.h"

namespace lockstep::runtime::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int kLarge = 1 << 20;

struct Mirrors : ::testing::Test {
  /// As a kernel leaves it: on the backend alone.
  Storage written(int length, ir::Element element = ir::Element::Float32) {
    const ArrayType type = list_type(element, length, gpu.target());
    return {gpu, type, gpu.allocate(type, Backend::Contents::Any)};
  }

  FakeHost host;
  FakeBackend gpu{kWebGl2, host};
};

TEST_F(Mirrors, AFewWritesCostNoReadbackAndOneScatter) {
  Storage storage = written(kLarge);
  storage.set(7, 1);
  storage.set(900, 2);
  storage.buffer();
  storage.buffer();
  EXPECT_EQ(gpu.waits, 0);
  EXPECT_THAT(gpu.moves, ElementsAre(FieldsAre(0, 7), FieldsAre(1, 900)));
}

TEST_F(Mirrors, ManyWritesCostOneReadbackAndOneUpload) {
  Storage storage = written(kLarge);
  for (int i = 0; i < kLarge / 16; ++i) storage.set(i, 1);
  storage.buffer();
  EXPECT_EQ(gpu.waits, 1);
  EXPECT_THAT(gpu.uploads, ElementsAre(storage.mirror()));
  EXPECT_THAT(gpu.moves, IsEmpty());
  EXPECT_EQ(host.get(storage.mirror(), 0), 1) << "the early writes reach the mirror too";
}

TEST_F(Mirrors, AValueIsConvertedAsByATypedArray) {
  Storage storage = written(8, ir::Element::Uint32);
  storage.set(0, -1.5);
  EXPECT_EQ(host.get(storage.mirror(), 0), 0x1p32 - 1);
}

TEST_F(Mirrors, OnlyWhatHasAMirrorOutlivesALoss) {
  Storage mirrored = written(8);
  Storage alone = written(8);
  mirrored.mirror();
  ++gpu.losses;
  EXPECT_EQ(mirrored.buffer()->loss(), nullptr);
  EXPECT_THAT(gpu.uploads, ElementsAre(mirrored.mirror()));
  EXPECT_THAT(refusal<DeviceError>([&] { alone.buffer(); }), HasSubstr("lost"));
}

TEST_F(Mirrors, ADownloadThatAWriteOvertookIsNoMirror) {
  Storage storage = written(8);
  const unsigned version = storage.version();
  storage.note_buffer_written();
  storage.offer_mirror({host, host.new_cells({}, 8)}, version);
  EXPECT_FALSE(storage.has_mirror());
  EXPECT_THAT(host.held, IsEmpty());
}

}  // namespace
}  // namespace lockstep::runtime::testing
