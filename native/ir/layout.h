#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace lockstep::ir {

inline constexpr int kMaxRank = 4;

/// Elements in a packed texel, and lanes in a vector.
inline constexpr int kLanes = 4;

/// In any array or grid: 2 GiB, so that a byte address fits an int32.
inline constexpr int kMaxElements = 1 << 29;

/// `length` rounded up to whole vectors.
constexpr int64_t padded(int64_t length) { return (length + kLanes - 1) / kLanes * kLanes; }

/// How an element is stored.
enum class Format : uint8_t {
  Float32,     ///< four to a texel
  Int32,       ///< four to a texel; not on WebGL1
  Uint32,      ///< four to a texel; not on WebGL1
  Unorm8,      ///< a colour channel: a byte that means 0 to 1, four to a texel
  FloatBytes,  ///< a little-endian float32 that fills one RGBA8 texel; not on the CPU
  Float64,     ///< only on the CPU
};

constexpr bool is_integer(Format format) { return format == Format::Int32 || format == Format::Uint32; }

constexpr int elements_per_texel(Format format) { return format == Format::FloatBytes ? 1 : kLanes; }

/// Where the elements of an array lie. Every array is one linear buffer, the same on all backends:
/// element `offset + sum(index * stride)`.
struct Layout {
  Format format = Format::Float32;
  int rank = 0;
  std::array<int, kMaxRank> shape = {};  ///< outermost axis first
  std::array<int, kMaxRank> strides = {};
  int offset = 0;

  bool operator==(const Layout&) const = default;
};

/// The layout of arguments and results: row-major, with the last axis padded to whole vectors, so
/// that every row starts on a texel. Padding holds anything. Throws a CallError if the array is too large.
Layout lay_out(std::span<const int> shape, Format format);

/// The length of the buffer behind a result of `lay_out`, padding included.
inline int64_t padded_length(const Layout& layout) {
  return layout.rank == 1 ? padded(layout.shape[0]) : int64_t{layout.shape[0]} * layout.strides[0];
}

/// The distance between the rows of a result of `lay_out`.
inline int pitch_of(const Layout& layout) {
  return layout.rank > 1 ? layout.strides[layout.rank - 2] : static_cast<int>(padded_length(layout));
}

/// How a texture holds a linear buffer, row after row. On a target without textures it is left as it starts.
struct TextureFit {
  /// The value of `row_axes` for a texture whose width is a power of two unrelated to the shape.
  static constexpr int kWrapped = -1;

  /// How many leading axes pick the texture's row, which spares the shader a division. They are
  /// dense, `offset` is 0, and the other axes stay within the row. Views are always wrapped.
  int row_axes = kWrapped;
  int width = 0;  ///< in texels
  int height = 0;

  [[nodiscard]] bool is_wrapped() const { return row_axes == kWrapped; }

  bool operator==(const TextureFit&) const = default;
};

/// The texture for a result of `lay_out`. `vector_cells` says that the last axis is the 2 to 4 components of
/// a cell (a pixel, or a returned vector). A `max_texture_size` of 0 means no texture.
/// Both throw a CallError if no texture can hold the array.
TextureFit fit_texture(const Layout& layout, bool vector_cells, int max_texture_size);
TextureFit wrap_texture(const Layout& layout, int max_texture_size);

}  // namespace lockstep::ir
