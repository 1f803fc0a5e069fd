#pragma once

#include <array>
#include <cstdint>

#include "runtime/array_type.h"

namespace lockstep::bindings {

/// A value as it crosses between JavaScript and C++, in either direction, with no allocation on either side.
/// web/src/engine/records.ts has the same fields in the same order.
struct Record {
  enum class Kind : uint8_t { Number, Boolean, HostArray, Unusable, Buffer, View };

  double kind;
  double value;  ///< a scalar, a buffer's id, or the HostValue of what was read back
  double element;
  double vector_cells;
  double rank;
  std::array<double, ir::kMaxRank> shape;
  std::array<double, ir::kMaxRank> strides;
  double offset;
  double format;
  double texture_width;
  double texture_height;

  void read_shape(ir::Layout& layout) const;
  void write(const runtime::ArrayType& type, int id);
};

/// The one list of records, grown to at least `count`. A call's first record holds its argument count as
/// `value` and the output's sizes as `shape`; its inputs follow. Its results replace them, from the first on.
Record* records(int count);

}  // namespace lockstep::bindings
