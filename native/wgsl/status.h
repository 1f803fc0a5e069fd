#pragma once

#include <array>
#include <cstdint>
#include <string>

// How a shader reports a fault while it computes, with no lock and no second run.
//
// All the runs of one submission share a *status*, which starts as zeros. Its first word is 0 for as long as
// all is well. Each run has a *tag*, which is less than those of the runs before it, and a run that meets a
// fault raises that word to its tag. Only the run whose tag is there goes on to say what happened.
//
// That is more than an atomic holds, so it is dealt out over the other words, three bits to each. Above those
// bits every word has the same key, which is greater for an earlier cell. The invariant: each word is only
// ever raised, so in whatever order the cells come, every word ends with the bits of the first cell that
// failed.

namespace lockstep::wgsl {

inline constexpr int kStatusWords = 20;
using Status = std::array<uint32_t, kStatusWords>;

struct ReportedFault {
  int cell = 0;  ///< counted along x, then y, then z
  int site = 0;
  float detail = 0;
};

/// Declares `status`, at this binding, and `fn report(tag: i32, cell: i32, site: i32, detail: f32)`.
std::string status_source(int binding);

/// Of a status whose first word is not 0.
ReportedFault fault_in(const Status& status);

}  // namespace lockstep::wgsl
