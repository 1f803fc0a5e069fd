#include "runtime/fits.h"

#include <algorithm>

#include "runtime/params.h"

namespace lockstep::runtime {
namespace {

using Kind = ir::Input::Kind;
using Numbers = ir::Input::Numbers;

bool same_axes(const std::array<int, ir::kMaxRank>& a, const std::array<int, ir::kMaxRank>& b, int rank) {
  for (int axis = 0; axis < rank; ++axis) {
    if (a[axis] != b[axis]) return false;
  }
  return true;
}

bool array_fits(const ir::Input& input, const Argument& argument) {
  const ArrayType& type = argument.type();
  const ir::Layout& compiled = input.layout;
  const ir::Layout& layout = type.layout;
  if (compiled.format != layout.format || compiled.rank != layout.rank ||
      input.texture.row_axes != type.texture.row_axes || input.vector_cells != type.vector_cells ||
      input.ragged != type.ragged || input.is_view != (argument.view != nullptr)) {
    return false;
  }
  const NumberClass& elements = class_of(type.element);
  if (input.numbers != elements.numbers || elements.min < input.min || elements.max > input.max) return false;
  if (input.may_be_uniforms && !argument.storage->is_argument()) return false;
  if (input.is_view && !strides_fit(compiled, layout, input.aligned)) return false;
  if (!input.dynamic_shape)
    return same_size(input, type) &&
           (input.is_view || same_axes(compiled.strides, layout.strides, layout.rank));
  return !input.vector_cells || compiled.shape[layout.rank - 1] == layout.shape[layout.rank - 1];
}

}  // namespace

bool scalar_fits(const ir::Input& input, double value) {
  if (input.value) return *input.value == value || (std::isnan(*input.value) && std::isnan(value));
  if (input.kind == Kind::Boolean || input.numbers == Numbers::Any) return true;
  if (!is_whole(value)) return input.numbers == Numbers::Fraction;
  if (input.numbers != Numbers::Whole || value < input.min || value > input.max) return false;
  if (input.is_divisor)
    return input.aligned == is_aligned(value) && input.power_of_two == is_power_of_two(value);
  return !input.aligned || is_aligned(value);
}

bool same_size(const ir::Input& input, const ArrayType& type) {
  // Another format has another texture for the same shape, and needs its own form anyway.
  return same_axes(input.layout.shape, type.layout.shape, type.layout.rank) &&
         (input.layout.format != type.layout.format ||
          (input.texture.width == type.texture.width && input.texture.height == type.texture.height));
}

bool strides_fit(const ir::Layout& compiled, const ir::Layout& view, bool aligned) {
  for (int axis = 0; axis < view.rank; ++axis) {
    const int stride = view.strides[axis];
    if (compiled.strides[axis] == 1 ? stride != 1 : aligned && !is_aligned(stride)) return false;
  }
  return !aligned || is_aligned(view.offset);
}

bool fits(const ir::Signature& signature, const Request& request) {
  const ir::Grid& grid = signature.grid;
  if (grid.rank != request.grid.rank || signature.inputs.size() != request.inputs.size()) return false;
  for (int axis = 0; axis < grid.rank && !grid.dynamic; ++axis) {
    if (grid.size[axis] != request.grid.size[axis]) return false;
  }
  return std::ranges::equal(
      signature.inputs, request.inputs, [](const ir::Input& input, const Argument* argument) {
        if (input.kind != argument->kind) return false;
        // What is Unusable compiled, so the kernel does not use it.
        if (input.kind == Kind::Unusable || input.kind == Kind::Undefined) return true;
        return argument->is_array() ? array_fits(input, *argument) : scalar_fits(input, argument->value);
      });
}

bool meets(std::span<const ir::Requirement> requirements, const Request& request) {
  return std::ranges::all_of(requirements, [&](const ir::Requirement& requirement) {
    const double value =
        requirement.evaluate([&](const ir::Param& param) { return value_of(param, request); });
    return value == requirement.value || (std::isnan(value) && std::isnan(requirement.value));
  });
}

}  // namespace lockstep::runtime
