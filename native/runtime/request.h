#pragma once

#include <span>
#include <vector>

#include "ir/signature.h"
#include "runtime/backend.h"

namespace lockstep::runtime {

/// An argument or a constant, as it is on one call.
struct Argument {
  ir::Input::Kind kind = ir::Input::Kind::Number;
  double value = 0;  ///< of a Number or a Boolean

  /// A host array needs only `element`, `vector_cells`, `rank` and `shape`: the kernel lays it out.
  ArrayType type = {};
  BufferRef buffer = {};  ///< null for a host array
  bool is_view = false;   ///< `type.layout` picks from `buffer`, whose own layout is wrapped
  HostValue host = -1;    ///< a host array, or what is Unusable

  [[nodiscard]] bool is_array() const { return kind == ir::Input::Kind::Array; }
  [[nodiscard]] bool is_host_array() const { return is_array() && !buffer; }
  [[nodiscard]] std::span<const int> shape() const {
    return {type.layout.shape.data(), static_cast<size_t>(type.layout.rank)};
  }
};

/// A call, as the user made it.
struct Request {
  std::vector<Argument> inputs;  ///< the arguments, then the constants
  int argument_count = 0;
  ir::Grid grid;
  bool to_host = false;  ///< the results will only be downloaded, and with Wait::Block
};

/// The grid for an output of `rank` sizes, of which `size` has the first three. Throws a Diagnostic.
ir::Grid grid_of(int rank, const std::array<double, 3>& size);

}  // namespace lockstep::runtime
