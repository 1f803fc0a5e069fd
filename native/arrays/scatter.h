#pragma once

#include "arrays/array.h"
#include "runtime/pending.h"

// Writes to cells that lists of indices name. The lists are read and checked on the host, unless a
// kernel computed one on a backend that cannot block.

namespace lockstep::arrays {

/// One list for each axis of the target: a user's array, or a view of a device array.
using IndexLists = std::span<const runtime::Argument* const>;

/// The length of the lists. Throws a CallError unless each has one axis, and all have one length.
int count_indices(IndexLists at);

/// The list for `axis`, on the backend. A user's is checked first, and sent as whole numbers: as floats,
/// large ones would lose their low bits.
Array index_list(runtime::Backend& backend, const View& target, IndexLists at, int axis);

/// Writes item i of the list `values` to the cell that the items i of `at` name. The later write wins.
/// If an index is bad it writes nothing, and it or `pending` throws a CallError. It needs a Visit.
void scatter(runtime::Storage& values, const Array& target, IndexLists at, runtime::Pending& pending);

}  // namespace lockstep::arrays
