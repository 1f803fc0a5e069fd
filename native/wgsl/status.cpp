#include "wgsl/status.h"

#include <bit>

#include "ir/layout.h"

namespace lockstep::wgsl {
namespace {

constexpr int kPieceBits = 3;
constexpr uint32_t kLastCell = ir::kMaxElements - 1;
static_assert(kLastCell == UINT32_MAX >> kPieceBits);

// The detail's 32 bits take eleven words, and the site has the rest.
constexpr int kFirstDetailWord = 1;
constexpr int kFirstSiteWord = 12;

uint32_t joined(const Status& status, int first, int end) {
  uint32_t bits = 0;
  for (int word = first; word < end; ++word) bits |= (status[word] & 7) << kPieceBits * (word - first);
  return bits;
}

}  // namespace

// It has no loop, since one fault is that the driver has stopped running loops.
std::string status_source(int binding) {
  std::string source = "@group(0) @binding(" + std::to_string(binding) +
                       ") var<storage, read_write> status: array<atomic<u32>>;\n" +
                       R"(fn report(tag: i32, cell: i32, site: i32, detail: f32) {
  let key = ~u32(cell) << 3u;
  if (atomicMax(&status[0], u32(tag)) > u32(tag) || atomicLoad(&status[1]) > (key | 7u)) { return; }
)";
  for (int word = kFirstDetailWord; word < kStatusWords; ++word) {
    const bool is_site = word >= kFirstSiteWord;
    const int shift = kPieceBits * (word - (is_site ? kFirstSiteWord : kFirstDetailWord));
    source += "  atomicMax(&status[" + std::to_string(word) + "], key | ((bitcast<u32>(" +
              (is_site ? "site" : "detail") + ") >> " + std::to_string(shift) + "u) & 7u));\n";
  }
  return source + "}\n";
}

ReportedFault fault_in(const Status& status) {
  return {static_cast<int>(kLastCell - (status[kFirstDetailWord] >> kPieceBits)),
          static_cast<int>(joined(status, kFirstSiteWord, kStatusWords)),
          std::bit_cast<float>(joined(status, kFirstDetailWord, kFirstSiteWord))};
}

}  // namespace lockstep::wgsl
