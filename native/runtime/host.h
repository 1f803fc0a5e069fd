#pragma once

#include <cstdint>
#include <string>

#include "ir/layout.h"

namespace lockstep::runtime {

/// Names a JavaScript value for the length of one call: an argument, or an array that was read back.
/// Bulk data moves between those and a backend directly, never through our heap.
using HostValue = int;

/// The little that the runtime itself needs to see of such values.
class Host {
 public:
  virtual ~Host() = default;

  /// Writes a small array to `words`, which has room for `padded_length(layout)` of them.
  virtual void copy(HostValue array, const ir::Layout& layout, int32_t* words) = 0;

  /// Of an array that was read back, by its position in the padded buffer.
  virtual double element(HostValue array, int position) = 0;

  /// The position of the first element that is not 0, padding aside, or -1.
  virtual int find_nonzero(HostValue array, const ir::Layout& layout) = 0;

  /// What a value that no kernel can use is: "a string".
  virtual std::string describe(HostValue value) = 0;
};

/// The distance between the rows of a result of `ir::lay_out`.
inline int pitch_of(const ir::Layout& layout) {
  return layout.rank > 1 ? layout.strides[layout.rank - 2] : static_cast<int>(ir::padded_length(layout));
}

}  // namespace lockstep::runtime
