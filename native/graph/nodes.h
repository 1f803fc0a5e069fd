#pragma once

#include <variant>

#include "arrays/derive.h"
#include "runtime/kernel.h"

// The steps of a graph. Each says what it takes and what it gives.

namespace lockstep::graph {

/// (arguments..., constants...) gives each of the kernel's outputs.
struct Call {
  runtime::KernelRef kernel;
  int argument_count = 0;
  ir::Grid grid;
};

/// (arguments..., constants...) gives nothing but results: `kernel.reduce`, of a kernel that has a fold.
struct Total {
  Call call;
  arrays::BuiltinForms* forms;
};

/// (values, target, index lists...) gives the target's next version. Without lists, `values` has its shape,
/// or is a number for every cell.
struct Write {
  arrays::BuiltinForms* forms;
  runtime::Combine combine = runtime::Combine::Replace;
  bool has_vectors = false;  ///< the values are a kernel's, whose cells fill the last axis
  bool checks_precision = false;
  bool fills = false;  ///< the values must be a number
};

/// (any array) gives a new device array. See `arrays::Builtins::convert`.
struct Convert {
  arrays::BuiltinForms* forms;
  arrays::Outline result;
  bool checks_precision = false;
  bool is_mapped =
      false;  ///< the array is a kernel's result of that type and size, which nothing else will see
};

/// (device arrays...) gives new ones.
struct Derive {
  arrays::BuiltinForms* forms;
  arrays::Derivation derivation;
};

/// (device array) gives nothing but results.
struct Reduce {
  arrays::BuiltinForms* forms;
  arrays::Method reduction;
};

/// (any array) makes a result of its storage.
struct Keep {};

/// (any array) makes a result of its padded buffer. `spare` is as for `Backend::download`.
struct Download {
  runtime::HostValue spare = runtime::kNoHostValue;
};

/// (device array) fills `destination`, which it takes over, so a graph with one is submitted only once.
struct Read {
  runtime::HostRef destination;
};

using Node = std::variant<Call, Total, Write, Convert, Derive, Reduce, Keep, Download, Read>;

/// How many values `node` gives.
int count_outputs(const Node& node);

/// Queues `node`. `to_host` says that its outputs will only be downloaded.
void submit(Node& node, std::span<const runtime::Argument*> operands, std::span<runtime::Argument> outputs,
            bool to_host, runtime::Pending& pending);

}  // namespace lockstep::graph
