#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "ir/signature.h"
#include "ir/target.h"

namespace lockstep::runtime {

/// What a JavaScript array holds. `Float` is also a plain array and a Float64Array.
enum class Element : uint8_t { Float, Int8, Uint8, Int16, Uint16, Int32, Uint32, Pixel };

/// The numbers that a scalar, or each element of an array, may be.
struct NumberClass {
  ir::Input::Numbers numbers = ir::Input::Numbers::Fraction;
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

NumberClass class_of(Element element);

/// What a kernel must know of an array, wherever it lives.
struct ArrayType {
  ir::Layout layout;
  bool vector_cells = false;
  Element element = Element::Float;
};

/// How an array of `element` is stored on `target`. With `float_bytes`, floats travel through RGBA8.
/// Throws a Diagnostic if it cannot fit.
ArrayType array_type(Element element, std::span<const int> shape, bool vector_cells, const ir::Target& target,
                     bool float_bytes);

/// Rows that are a multiple of 1 KiB apart compete for a few sets of a processor's cache, which slows a walk
/// down a column. Moves such rows a cache line further apart. Only for an array that is never read back.
void stagger_rows(ArrayType& type);

}  // namespace lockstep::runtime
