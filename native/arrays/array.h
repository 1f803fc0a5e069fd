#pragma once

#include "arrays/type_expression.h"
#include "arrays/view.h"
#include "runtime/request.h"

namespace lockstep::arrays {

/// A device array: a view of a storage that is one wrapped list, and which unlike any other is written in
/// place.
struct Array {
  runtime::StorageRef storage;
  View view;

  /// A view must be given as one. Any other array is seen as it lies, padding and all.
  static Array of(const runtime::Argument& argument);

  [[nodiscard]] CellType type() const;

  /// Of a view with one axis, for a backend.
  [[nodiscard]] runtime::List list() const { return {storage->buffer().get(), view.offset, view.strides[0]}; }

  /// As a kernel reads it, with no copy.
  [[nodiscard]] runtime::Argument argument() const;
};

/// What is known of an array before it is computed.
struct Outline {
  CellType type;
  View view;  ///< dense
};

/// No storage is shorter. A kernel's result of this length is always wrapped, and so can be one.
inline constexpr int kMinStorageLength = 128;

using runtime::kCellsAtOnce;

/// The type of a storage for so many cells. Throws a CallError if `target` cannot hold it.
runtime::ArrayType storage_type(CellType type, int cells, const ir::Target& target);

/// A zeroed storage for `view`, which is dense. It needs a Visit.
Array allocate(runtime::Backend& backend, CellType type, const View& view);

/// A list of one cell, converted as by a typed array. It has only a mirror so far.
Array single_cell(runtime::Backend& backend, double value, CellType type);

/// For the host, which needs no format.
inline ir::Layout layout_of(const View& view) {
  return {.rank = view.rank, .shape = view.shape, .strides = view.strides, .offset = view.offset};
}

}  // namespace lockstep::arrays
