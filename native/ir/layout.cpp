#include "ir/layout.h"

#include <algorithm>
#include <string>

#include "base/errors.h"

namespace lockstep::ir {
namespace {

int64_t texels_for(int64_t elements, Format format) {
  const int per_texel = elements_per_texel(format);
  return std::max<int64_t>((elements + per_texel - 1) / per_texel, 1);
}

[[noreturn]] void refuse(int64_t elements, int64_t limit, const std::string& holder) {
  throw CallError{{.message = "An array of at least " + std::to_string(elements) +
                              " elements, padding included, is too large: " + holder + " holds " +
                              std::to_string(limit),
                   .hint = "split the job into parts",
                   .is_range_error = true}};
}

}  // namespace

Layout lay_out(std::span<const int> shape, Format format) {
  Layout layout{.format = format, .rank = static_cast<int>(shape.size())};
  int64_t elements = 1;
  for (int axis = layout.rank - 1; axis >= 0; --axis) {
    layout.shape[axis] = shape[axis];
    layout.strides[axis] = static_cast<int>(elements);
    elements *= axis == layout.rank - 1 ? padded(shape[axis]) : shape[axis];
    if (elements > kMaxElements) refuse(elements, kMaxElements, "one array");
  }
  return layout;
}

TextureFit fit_texture(const Layout& layout, bool vector_cells, int max_texture_size) {
  if (max_texture_size == 0) return {};
  const int row_axes = std::max(layout.rank - (vector_cells ? 2 : 1), 0);
  const int64_t width =
      texels_for(row_axes == 0 ? padded_length(layout) : layout.strides[row_axes - 1], layout.format);
  int64_t height = 1;
  for (int axis = 0; axis < row_axes; ++axis) height *= std::max(layout.shape[axis], 1);
  if (std::max(width, height) > max_texture_size) return wrap_texture(layout, max_texture_size);
  return {row_axes, static_cast<int>(width), static_cast<int>(height)};
}

TextureFit wrap_texture(const Layout& layout, int max_texture_size) {
  if (max_texture_size == 0) return {};
  const int64_t elements = padded_length(layout);

  // Nearly square: rasterisers work on blocks of fragments, and texture caches on blocks of texels.
  const int64_t texels = texels_for(elements, layout.format);
  int64_t width = 1;
  while (width * width < texels && width * 2 <= max_texture_size) width *= 2;
  const int64_t height = (texels + width - 1) / width;
  if (height > max_texture_size) {
    refuse(elements, width * max_texture_size * elements_per_texel(layout.format),
           "this device's largest texture, " + std::to_string(max_texture_size) + " texels a side,");
  }
  return {.width = static_cast<int>(width), .height = static_cast<int>(height)};
}

}  // namespace lockstep::ir
