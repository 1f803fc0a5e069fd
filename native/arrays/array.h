#pragma once

#include "arrays/type_expression.h"
#include "arrays/view.h"
#include "runtime/request.h"

namespace lockstep::arrays {

/// A view of a storage: one wrapped, linear buffer, which unlike any other buffer is written in place.
struct Array {
  runtime::BufferRef storage;
  CellType type = CellType::Float;
  View view;
};

/// No storage is shorter. A kernel's result of this length is always wrapped, and so can be one.
inline constexpr int kMinStorageLength = 128;

/// A zeroed storage for `view`, which is dense. Throws a Diagnostic if the backend cannot hold it.
Array allocate(runtime::Backend& backend, CellType type, const View& view);

/// The inverse of `runtime::element_of`.
CellType type_of(runtime::Element element);

/// `array` as a kernel reads it, with no copy.
runtime::Argument argument_of(const Array& array);

}  // namespace lockstep::arrays
