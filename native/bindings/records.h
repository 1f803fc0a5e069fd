#pragma once

#include <array>

#include "arrays/view.h"
#include "runtime/pending.h"
#include "runtime/request.h"

namespace lockstep::bindings {

/// A value as it crosses between JavaScript and C++, in either direction, with no allocation on either side.
/// The shim asks `protocol()` where each field lies, and how kinds, elements and formats are numbered.
struct Record {
  enum class Kind : uint8_t { Number, Boolean, Undefined, Unusable, HostArray, Storage, View, GraphValue };

  /// In the order of `Kind`, and of `ir::Format`.
  static constexpr std::array<std::string_view, 8> kKindNames = {
      "number", "boolean", "undefined", "unusable", "hostArray", "storage", "view", "graphValue"};
  static constexpr std::array<std::string_view, 6> kFormatNames = {"float32", "int32",      "uint32",
                                                                   "unorm8",  "floatBytes", "float64"};

  double kind;
  double value;  ///< a scalar, a HostValue, or the number of a storage or of a graph's value
  double element;
  double vector_cells;
  double ragged;  ///< 0, or 1 + the element of its rows
  double rank;
  std::array<double, ir::kMaxRank> shape;
  std::array<double, ir::kMaxRank> strides;
  double offset;
  double format;
  double texture_width;
  double texture_height;
  double pitch;
  double length;  ///< of the whole buffer, padding included

  [[nodiscard]] bool is(Kind wanted) const { return static_cast<int>(kind) == static_cast<int>(wanted); }

  /// Any kind but GraphValue.
  [[nodiscard]] runtime::Argument argument() const;
  [[nodiscard]] arrays::View view() const;

  /// A call's first record has its argument count as `value`, and the output's sizes as `shape`.
  [[nodiscard]] ir::Grid grid(bool is_reduced = false) const;

  void write(const runtime::ArrayType& type);
  void write(const arrays::View& view);

  /// Leaves its storage or its cells for the shim to release.
  void write(runtime::Result& result, runtime::Visit& visit);
};

/// The one list of records, grown to at least `count`. Results replace what was asked, from the first on.
Record* records(int count = 0);

}  // namespace lockstep::bindings
