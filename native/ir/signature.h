#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "ir/element.h"
#include "ir/layout.h"

namespace lockstep::ir {

/// An argument or a constant, as far as a compiled form depends on it.
struct Input {
  enum class Kind : uint8_t { Number, Boolean, Array, Undefined, Unusable };

  enum class Numbers : uint8_t {
    Whole,     ///< whole, from `min` to `max`, which lie within -2^31 to 2^32 - 1
    Fraction,  ///< a float32: fractions, NaN, infinities, and whole numbers too large for `Whole`
    Any,       ///< scalars only: either of those, with whole numbers kept exact
  };

  Kind kind = Kind::Number;

  /// A constant's name. Arguments have none here and come first, in order.
  std::string constant_name;

  /// For `Unusable`, what the value is ("a string"): an error only if the kernel uses it.
  std::string description;

  /// Of a number, or of each element of an array.
  Numbers numbers = Numbers::Fraction;
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();

  /// A whole number is a multiple of 4. For a view: its offset, and every stride that is not 1, is.
  bool aligned = false;

  /// The kernel divides by this whole number, which is positive. It is `aligned` and a `power_of_two` exactly
  /// if those say so, since a form that knew less would be several times slower.
  bool is_divisor = false;
  bool power_of_two = false;

  /// A scalar constant's value, which is compiled in. Never set for an argument.
  std::optional<double> value;

  /// As on the call that caused the compile. The flags below say what may differ on later calls;
  /// `layout.format`, `layout.rank`, `texture.row_axes`, `vector_cells` and `ragged` never do.
  Layout layout;
  TextureFit texture;
  Element element = Element::Any;  ///< may be any whose numbers are within `min` and `max`
  bool vector_cells = false;       ///< the last axis is a pixel or vector, of fixed length
  std::optional<Element> ragged;   ///< the kind of its rows, if it is the list that `GPU.ragged` makes
  bool dynamic_shape = false;      ///< extents, and so strides, are parameters
  bool is_view = false;            ///< offset and strides are parameters, but a stride of 1 stays 1
  bool may_be_uniforms = false;    ///< small, of a fixed shape, and on the host on every call

  bool operator==(const Input&) const = default;
};

/// The cells to compute.
struct Grid {
  int rank = 1;
  std::array<int, 3> size = {1, 1, 1};  ///< x, y, z, as on the call that caused the compile
  bool dynamic = false;                 ///< the sizes of its `rank` axes are parameters

  bool operator==(const Grid&) const = default;
};

/// Whose source it is, and so what it may do.
enum class Role : uint8_t {
  Kernel,   ///< a user's
  Builtin,  ///< ours, which may fault with `this.refuse(detail)`
  /// Ours, which has no cells: each thread writes wherever it likes, with `this.put(position, value)`. Its
  /// reads are not checked. A target with textures cannot run one.
  Procedure,
};

/// Everything about a call that a compiled form is specialised on.
struct Signature {
  std::vector<Input> inputs;
  Grid grid;

  bool graphical = false;
  bool check_bounds = false;
  int loop_max_iterations = 0;  ///< 0: loops run to their end
  /// The width of a Float. Numbers are then JavaScript's to the bit, the sign of zero included.
  bool is_double = false;
  bool check_precision = false;
  Role role = Role::Kernel;

  bool operator==(const Signature&) const = default;
};

/// A value that the runtime supplies on each call.
struct Param {
  enum class Source : uint8_t {
    Scalar,         ///< input `index`; a Boolean is 0 or 1, and an Int takes JavaScript's ToInt32
    Extent,         ///< `shape[axis]` of input `index`
    Element,        ///< `element` of input `index`; only a Requirement asks
    Stride,         ///< `strides[axis]` of input `index`
    Offset,         ///< `offset` of input `index`
    TextureWidth,   ///< of input `index`, in texels
    TextureHeight,  ///< of input `index`
    TextureShift,   ///< log2 of the width of wrapped input `index`
    TargetWidth,    ///< of the texture being drawn
    GridSize,       ///< along `axis` (0 is x)
    Seed,           ///< word `axis` (0 or 1) of this call's random seed, each from 0 to 2^24 - 1
    Zero,           ///< 0, hidden from the driver's algebra; each `index` is another to it
    One,            ///< 1, likewise
    Infinity,       ///< GLSL ES 1.00 cannot spell it
    NotANumber,     ///< nor this
    InputAddress,   ///< CPU: the byte address of the buffer of input `index`, at least 16
    OutputAddress,  ///< CPU: the byte address of output `index`
    LastAddress,    ///< CPU: the memory's size less 32; every buffer ends at or before it
  };

  Source source = Source::Scalar;
  int index = 0;
  int axis = 0;

  bool operator==(const Param&) const = default;
};

}  // namespace lockstep::ir
