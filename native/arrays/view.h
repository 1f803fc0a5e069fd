#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "ir/layout.h"

// Which elements of a storage an array sees. Nothing here touches one. Numbers that a user gave arrive as
// doubles, and a bad one throws a CallError.

namespace lockstep::arrays {

enum class Order : uint8_t { RowMajor, ColumnMajor };

/// Element `offset + sum(index * stride)` of a storage. No view that is written to sees an element twice.
struct View {
  int rank = 0;
  std::array<int, ir::kMaxRank> shape = {};  ///< outermost axis first
  std::array<int, ir::kMaxRank> strides = {};
  int offset = 0;

  [[nodiscard]] int cells() const;

  /// The position in the storage of the cell that comes `index`th in row-major order.
  [[nodiscard]] int position_of(int index) const;

  void append_axis(int extent, int stride) {
    shape[rank] = extent;
    strides[rank++] = stride;
  }

  bool operator==(const View&) const = default;
};

/// All of a new storage.
View dense(std::span<const double> shape, Order order);

/// The same for the shape of `view`.
View dense_like(const View& view, Order order = Order::RowMajor);

/// A contiguous list.
View list_of(int cells, int offset = 0);

/// The cells of a contiguous view under another shape, of which one size may be -1 for what is left.
View reshape(const View& view, std::span<const double> shape);

/// `view` repeated along the axes that it lacks or has only one cell of, as NumPy broadcasts. It must fit
/// `shape`.
View broadcast(const View& view, const View& shape);

/// The shape that both broadcast to, as a dense view.
View common_shape(const View& a, const View& b);

/// What a slice takes of one axis. What is left out reaches to the end that `step` implies.
struct Cut {
  std::optional<double> start = {};
  std::optional<double> stop = {};
  std::optional<double> step = {};
  bool is_index = false;  ///< `start` alone, and the axis goes
};

/// Axes after the last cut stay whole.
View slice(const View& view, std::span<const Cut> cuts);

/// Axis i of the result is `axes[i]` of `view`. Without any, all are reversed.
View transpose(const View& view, std::span<const double> axes = {});

inline bool is_index(const View& view, int axis, double index) {
  return index >= 0 && index < view.shape[axis] && index == static_cast<int>(index);
}

/// Says why `index` is none. `opening` starts the message.
[[noreturn]] void refuse_index(const View& view, int axis, double index, const std::string& opening = {});

/// "[2, 3]".
std::string shape_text(const View& view);

/// `what` names it in the error.
int whole_within(double value, int min, int max, const std::string& what);
int checked_axis(const View& view, double axis);
View move_axis(const View& view, int from, int to);
View without_axis(const View& view, int axis);

/// The same cells in the same row-major order, on as few axes as will do.
View coalesce(const View& view);

/// Whether its cells, in row-major order, are consecutive elements.
bool is_contiguous(const View& view);

}  // namespace lockstep::arrays
