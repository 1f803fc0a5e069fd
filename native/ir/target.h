#pragma once

#include <array>
#include <cstdint>

#include "ir/element.h"
#include "ir/layout.h"

namespace lockstep::ir {

enum class Language : uint8_t { Glsl100, Glsl300, Wasm, Wgsl };

/// How fractions are held. `Unsigned` is float32 too, but in textures of bytes.
enum class Precision : uint8_t { Single, Unsigned, Double };

/// What holds on every machine that runs a language. `compile/recipes.cpp` has the other half of the table:
/// each language's passes, printer, tiles and costs.
struct Dialect {
  bool has_integers;     ///< of 32 bits, with bit operators
  bool is_gpu;           ///< many tiles run at once, in step; otherwise one core runs them, through its cache
  bool has_textures;     ///< arrays lie in textures, and results are drawn; otherwise both lie in memory
  bool has_driver_math;  ///< it has exp2 and log2, and these, division and roots may be a step off
  bool folds_floats;     ///< its compiler rewrites floats as if they were real numbers
  bool drops_nans;       ///< it has NaN, but its min, max, exp2 and log2 need not pass one on
  bool spells_infinity;  ///< a literal may be infinite or NaN
  bool divides_scalars;  ///< one whole number is divided sooner than it is converted to a float and back
  bool has_atomics;      ///< so a routine reports its own faults, and needs no status form
};

// clang-format off
inline constexpr std::array<Dialect, 4> kDialects = {{
    // integers  GPU    textures  driver math  folds  drops NaNs  infinity  divides  atomics
    {  false,    true,  true,     true,        true,  false,      false,    false,   false},  // Glsl100
    {  true,     true,  true,     true,        true,  true,       false,    false,   false},  // Glsl300
    {  true,     false, false,    false,       false, false,      true,     true,    false},  // Wasm
    {  true,     true,  false,    true,        true,  true,       false,    false,   true},   // Wgsl
}};
// clang-format on

/// What the machine that will run a kernel can do.
struct Target {
  Language language = Language::Wasm;
  int max_texture_size = 0;  ///< 0 without textures
  int max_textures = 16;
  int max_draw_buffers = 1;  ///< the outputs of one routine, on any GPU
  int max_uniform_vectors = 64;
  bool draws_floats = true;      ///< a float texture can be drawn to and read back
  bool cuts_loops = false;       ///< a probe showed that the driver ends long loops early (llvmpipe)
  bool is_software = false;      ///< a few cores run the fragments, so few fragments are enough
  bool rounds_like_cpu = false;  ///< quotients and square roots are known to be correctly rounded
  bool compiles_slowly = true;   ///< Direct3D's compiler may be behind it, as it is for most cards

  [[nodiscard]] const Dialect& dialect() const { return kDialects[static_cast<size_t>(language)]; }
  [[nodiscard]] bool has_integers() const { return dialect().has_integers; }
  [[nodiscard]] bool rounds_correctly() const { return rounds_like_cpu || !dialect().has_driver_math; }

  /// How an array of `element` is stored here, be it an argument or a result.
  [[nodiscard]] Format format_of(Element element, Precision precision = Precision::Single) const {
    if (element == Element::Pixel) return Format::Unorm8;
    if (is_integer(element) && has_integers())
      return element == Element::Uint32 ? Format::Uint32 : Format::Int32;
    if (precision == Precision::Double && element != Element::Float32) return Format::Float64;
    const bool prefers_bytes = precision == Precision::Unsigned;
    return dialect().has_textures && (prefers_bytes || !draws_floats) ? Format::FloatBytes : Format::Float32;
  }

  bool operator==(const Target&) const = default;
};

}  // namespace lockstep::ir
