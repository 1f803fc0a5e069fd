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
  Layout layout = lay_out(shape, output.format);
  for (int axis = layout.rank - 2; axis >= 0 && output.is_dense; --axis)
    layout.strides[axis] = layout.strides[axis + 1] * shape[axis + 1];
  return layout;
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

Grid grid_of_outputs(const Compiled& compiled, const Grid& grid) {
  if (!compiled.sweep || !compiled.sweep->is_folded) return grid;
  const auto [inner, outer] = compiled.sweep->schedule.lane_axes();
  return {2, {grid.size[inner], grid.size[outer], 1}, grid.dynamic};
}

Grid history_grid(const Sweep& sweep, const Grid& grid) {
  const auto& [axes, components, kept] = sweep.history;
  const int64_t rows = int64_t{std::min(grid.size[axes[1]], kept[1])} * components;
  return {3,
          {grid.size[axes[2]], static_cast<int>(std::min<int64_t>(rows, kMaxElements + 1)),
           std::min(grid.size[axes[0]], kept[0])},
          grid.dynamic};
}

Layout history_layout(const Sweep& sweep, const Grid& grid) {
  return layout_of({.format = sweep.format}, history_grid(sweep, grid));
}

TextureFit history_texture(const Sweep& sweep, const Grid& grid, const Target& target) {
  if (!sweep.is_wrapped) return texture_of({.format = sweep.format}, history_grid(sweep, grid), target);
  const Layout layout = history_layout(sweep, grid);
  const TextureFit texture = wrap_texture(layout, target.max_texture_size);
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
  return {routine.sweeps_rows ? 1 : (grid.size[0] + width - 1) / width,
          (grid.size[1] + rows - 1) / rows * grid.size[2]};
}

}  // namespace lockstep::compile
