#pragma once

#include "arrays/array.h"
#include "runtime/pending.h"

// Between device arrays and the host's own arrays.

namespace lockstep::arrays {

/// A user's array as a new device array of `type` and `shape`, which is dense and has as many cells. A list
/// fills it in the order of its storage; anything else has its shape. It has only a mirror so far.
Array from_host(runtime::Backend& backend, runtime::Storage& argument, CellType type, const View& shape);

/// Has `pending` fill `destination` with the cells that `array` sees now, in row-major order. With a mirror
/// that is done at once, and without the backend.
void read(const Array& array, runtime::HostRef destination, runtime::Pending& pending);

}  // namespace lockstep::arrays
