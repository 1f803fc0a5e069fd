#include <algorithm>

#include "analysis/range.h"
#include "base/errors.h"
#include "compile/compile.h"

namespace lockstep::compile {

using namespace ir;

namespace {

// Below this a texture is one block of fragments whatever its shape.
constexpr int kLongestStrip = 16;

}  // namespace

Layout layout_of(const Output& output, const Grid& grid) {
  std::vector<int> shape(grid.size.rend() - grid.rank, grid.size.rend());
  if (output.components > 1) shape.push_back(output.components);
  return lay_out(shape, output.format);
}

TextureFit texture_of(const Output& output, const Grid& grid, const Target& target) {
  const Layout layout = layout_of(output, grid);
  TextureFit texture = fit_texture(layout, output.components > 1, target.max_texture_size);

  // Fragments run in 2 x 2 blocks, so a texture that is one texel thick would waste half of them.
  const auto [thickness, length] = std::minmax(texture.width, texture.height);
  if (thickness == 1 && length > kLongestStrip && output.format != Format::Unorm8)
    texture = wrap_texture(layout, target.max_texture_size);
  check_addressable(layout, texture, target);
  return texture;
}

void check_addressable(const Layout& layout, const TextureFit& texture, const Target& target) {
  if (target.has_integers() || !texture.is_wrapped()) return;
  int64_t last = layout.offset;
  for (int axis = 0; axis < layout.rank; ++axis)
    last += int64_t{layout.shape[axis] - 1} * std::max(layout.strides[axis], 0);
  if (static_cast<double>(last) < analysis::kExactFloat) return;
  throw CallError{{.message = "An array of " + std::to_string(last + 1) +
                              " elements is too large for WebGL1, which cannot count past 16777216",
                   .hint = "use WebGL2, or a matrix whose sides each fit a texture",
                   .is_range_error = true}};
}

std::array<int, 2> tile_counts(const Routine& routine, const Grid& grid) {
  const auto [width, rows] = routine.tile;
  return {(grid.size[0] + width - 1) / width, (grid.size[1] + rows - 1) / rows * grid.size[2]};
}

}  // namespace lockstep::compile
