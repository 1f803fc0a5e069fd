#include "arrays/view.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "base/errors.h"
#include "runtime/text.h"

namespace lockstep::arrays {
namespace {

using runtime::number_text;

[[noreturn]] void refuse(std::string message, std::string hint = {}) {
  throw CallError{{.message = std::move(message), .hint = std::move(hint), .is_range_error = true}};
}

void apply(const Cut& cut, const View& view, int axis, View& result) {
  const int extent = view.shape[axis];
  const std::string place = " along axis " + number_text(axis);
  const int step =
      whole_within(cut.step.value_or(1), -ir::kMaxElements, ir::kMaxElements, "The step" + place);
  if (step == 0) refuse("The step" + place + " cannot be 0");

  const bool ascends = step > 0;
  const int start =
      whole_within(cut.start.value_or(ascends ? 0 : extent - 1), extent == 0 && !ascends ? -1 : 0,
                   ascends && !cut.is_index ? extent : extent - 1,
                   (cut.is_index ? "The index" : "The start of a slice") + place);
  result.offset += start * view.strides[axis];
  if (cut.is_index) return;

  const int stop = whole_within(cut.stop.value_or(ascends ? extent : -1), ascends ? 0 : -1, extent,
                                "The stop of a slice" + place);
  const int distance = ascends ? stop - start : start - stop;
  if (distance < 0) {
    refuse("The slice from " + number_text(start) + " to " + number_text(stop) + place +
           " runs against its step");
  }
  const int count = (distance + std::abs(step) - 1) / std::abs(step);
  // A step that is never taken may be too large to multiply by.
  result.append_axis(count, view.strides[axis] * (count > 1 ? step : 1));
}

}  // namespace

int View::cells() const {
  int count = 1;
  for (int axis = 0; axis < rank; ++axis) count *= shape[axis];
  return count;
}

int View::position_of(int index) const {
  int position = offset;
  for (int axis = rank - 1; axis > 0; --axis) {
    position += index % shape[axis] * strides[axis];
    index /= shape[axis];
  }
  return position + index * strides[0];
}

View dense(std::span<const double> shape, Order order) {
  if (shape.empty() || shape.size() > ir::kMaxRank) {
    refuse("A device array has 1 to 4 axes, not " + number_text(static_cast<double>(shape.size())));
  }
  double cells = 1;
  for (const double extent : shape) {
    if (!(extent >= 0) || extent != std::floor(extent)) {
      refuse("Each size in a device array's shape must be a whole number of at least 0, not " +
             number_text(extent));
    }
    cells *= std::max(extent, 1.0);
  }
  if (cells > ir::kMaxElements) {
    refuse("A device array of " + number_text(cells) + " elements is too large: the limit is " +
               number_text(ir::kMaxElements),
           "split it into several");
  }
  View view;
  for (const double extent : shape) view.append_axis(static_cast<int>(extent), 0);
  return dense_like(view, order);
}

View dense_like(const View& view, Order order) {
  View result{.rank = view.rank, .shape = view.shape};
  int stride = 1;
  for (int i = 0; i < view.rank; ++i) {
    const int axis = order == Order::RowMajor ? view.rank - 1 - i : i;
    result.strides[axis] = stride;
    stride *= view.shape[axis];
  }
  return result;
}

View list_of(int cells, int offset) {
  View list{.offset = offset};
  list.append_axis(cells, 1);
  return list;
}

View reshape(const View& view, std::span<const double> shape) {
  std::vector<double> sizes(shape.begin(), shape.end());
  const auto open = std::ranges::find(sizes, -1.0);
  if (open != sizes.end()) {
    *open = 1;
    const int quotient = view.cells() / std::max(dense(sizes, Order::RowMajor).cells(), 1);
    *open = quotient;
  }
  View result = dense(sizes, Order::RowMajor);
  if (result.cells() != view.cells())
    refuse("An array of shape " + shape_text(view) + " cannot be reshaped to " + shape_text(result));
  result.offset = view.offset;
  return result;
}

View broadcast(const View& view, const View& shape) {
  View result{.rank = shape.rank, .shape = shape.shape, .offset = view.offset};
  for (int axis = 0; axis < view.rank; ++axis) {
    const int own = axis + shape.rank - view.rank;
    if (view.shape[axis] == shape.shape[own]) result.strides[own] = view.strides[axis];
  }
  return result;
}

View common_shape(const View& a, const View& b) {
  if (a.rank < b.rank) return common_shape(b, a);
  std::vector<double> sizes(a.shape.begin(), a.shape.begin() + a.rank);
  for (int axis = 0; axis < b.rank; ++axis) {
    double& size = sizes[axis + a.rank - b.rank];
    if (size == 1) size = b.shape[axis];
    if (size == b.shape[axis] || b.shape[axis] == 1) continue;
    refuse("The shapes " + shape_text(a) + " and " + shape_text(b) + " do not broadcast",
           "counted from the last axis, two sizes must be equal, or one of them 1");
  }
  return dense(sizes, Order::RowMajor);
}

View slice(const View& view, std::span<const Cut> cuts) {
  const auto count = static_cast<int>(cuts.size());
  if (count > view.rank) {
    refuse("A slice was given for " + number_text(count) + " axes, but the array has " +
           number_text(view.rank));
  }
  View result{.offset = view.offset};
  for (int axis = 0; axis < view.rank; ++axis) apply(axis < count ? cuts[axis] : Cut{}, view, axis, result);
  if (result.rank == 0) refuse("A slice must keep at least one axis", "read one element with get");
  return result;
}

View transpose(const View& view, std::span<const double> axes) {
  const auto count = static_cast<int>(axes.size());
  View result{.offset = view.offset};
  std::array<bool, ir::kMaxRank> is_taken = {};
  for (int i = 0; i < view.rank; ++i) {
    const int axis = count == view.rank ? checked_axis(view, axes[i]) : view.rank - 1 - i;
    if (is_taken[axis] || (count != 0 && count != view.rank)) {
      refuse("A transposition must name each of the array's " + number_text(view.rank) + " axes once");
    }
    is_taken[axis] = true;
    result.append_axis(view.shape[axis], view.strides[axis]);
  }
  return result;
}

void refuse_index(const View& view, int axis, double index, const std::string& opening) {
  const bool is_whole = std::isfinite(index) && index == std::floor(index);
  refuse(opening + "Index " + number_text(index) +
         (is_whole ? " is out of bounds" : " is not a whole number") + " along axis " + number_text(axis) +
         " of a device array of shape " + shape_text(view));
}

std::string shape_text(const View& view) {
  std::string text = "[";
  for (int axis = 0; axis < view.rank; ++axis) text += (axis > 0 ? ", " : "") + number_text(view.shape[axis]);
  return text + "]";
}

int whole_within(double value, int min, int max, const std::string& what) {
  if (value >= min && value <= max && value == std::floor(value)) return static_cast<int>(value);
  refuse(what + " must be a whole number from " + number_text(min) + " to " + number_text(max) + ", not " +
         number_text(value));
}

int checked_axis(const View& view, double axis) { return whole_within(axis, 0, view.rank - 1, "The axis"); }

View move_axis(const View& view, int from, int to) {
  const View others = without_axis(view, from);
  View result{.offset = view.offset};
  for (int i = 0; i < view.rank; ++i) {
    if (i == to) result.append_axis(view.shape[from], view.strides[from]);
    if (i < others.rank) result.append_axis(others.shape[i], others.strides[i]);
  }
  return result;
}

View without_axis(const View& view, int axis) {
  View result{.offset = view.offset};
  for (int i = 0; i < view.rank; ++i) {
    if (i != axis) result.append_axis(view.shape[i], view.strides[i]);
  }
  return result;
}

View coalesce(const View& view) {
  View result{.offset = view.offset};
  for (int axis = 0; axis < view.rank; ++axis) {
    int extent = view.shape[axis];
    if (extent == 1) continue;
    if (result.rank > 0 && result.strides[result.rank - 1] == int64_t{extent} * view.strides[axis]) {
      extent *= result.shape[--result.rank];
    }
    result.append_axis(extent, view.strides[axis]);
  }
  if (result.rank == 0) result.append_axis(1, 1);
  return result;
}

bool is_contiguous(const View& view) {
  const View line = coalesce(view);
  return line.rank == 1 && line.strides[0] == 1;
}

}  // namespace lockstep::arrays
