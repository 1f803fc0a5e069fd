#pragma once

#include <optional>
#include <span>

#include "ir/signature.h"
#include "runtime/storage.h"

namespace lockstep::runtime {

/// An argument, a constant or a result, as it is on one call.
struct Argument {
  ir::Input::Kind kind = ir::Input::Kind::Undefined;
  double value = 0;  ///< of a Number or a Boolean; of what is Unusable, its HostValue

  StorageRef storage = {};
  std::unique_ptr<ArrayType> view = {};  ///< picks from `storage`, which is one wrapped list

  static Argument of(StorageRef storage) {
    return {.kind = ir::Input::Kind::Array, .storage = std::move(storage)};
  }

  [[nodiscard]] bool is_array() const { return kind == ir::Input::Kind::Array; }
  [[nodiscard]] const ArrayType& type() const { return view ? *view : storage->type(); }
};

/// The two words of one call's random seed.
using Seed = std::array<int, 2>;

/// A call, as the user made it.
struct Request {
  std::span<const Argument* const> inputs;  ///< the arguments, then the constants
  int argument_count = 0;
  ir::Grid grid;
  bool to_host = false;  ///< the results will only be downloaded, by a caller that waits
  Seed seed = {};

  const Argument& operator[](size_t input) const { return *inputs[input]; }
  [[nodiscard]] const char* role_of(size_t input) const {
    return static_cast<int>(input) < argument_count ? "Argument" : "Constant";
  }
};

/// The grid for an output of `rank` sizes, of which `size` has the first three. Throws a CallError.
/// One that `is_reduced` need not be kept, so only its rows must be few enough, and their length.
ir::Grid grid_of(int rank, const std::array<double, 3>& size, bool is_reduced = false);

/// Throws a CallError if no array could hold its cells.
void require_few_enough_cells(const ir::Grid& grid);

/// `array`, as a kernel of `precision` on `backend` would have it. `contents` is a user's array if that
/// is what the storage is, and otherwise its cells.
Argument moved_to(Backend& backend, const Argument& array, HostRef contents, ir::Precision precision);

}  // namespace lockstep::runtime
