#pragma once

#include "arrays/builtins.h"
#include "arrays/scatter.h"

// Values that are joined to the cells which their indices name, however many name one cell. The CPU takes
// them in turn, and WebGPU in any order. WebGL sorts them by cell. Indices on the device are checked there.
namespace lockstep::arrays {

using runtime::Combine;

/// `values` is a list of the target's type. If an index is bad it writes nothing, and it or the submission
/// throws a CallError.
void accumulate(Builtins& builtins, const Array& values, const Array& target, IndexLists at, Combine combine,
                bool checks_precision);

/// For each index below `bins`, how many of `keys` it is, or else the sum of their `weights`. Both are lists.
Array count_bins(Builtins& builtins, const Array& keys, int bins, const Array* weights,
                 bool checks_precision);

}  // namespace lockstep::arrays
