#pragma once

#include <limits>
#include <optional>
#include <span>

#include "ir/signature.h"
#include "ir/target.h"

namespace lockstep::runtime {

/// The numbers that a scalar, or each element of an array, may be.
struct NumberClass {
  ir::Input::Numbers numbers = ir::Input::Numbers::Fraction;
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

const NumberClass& class_of(ir::Element element);

/// What a kernel must know of an array, wherever it lives.
struct ArrayType {
  ir::Layout layout;
  ir::TextureFit texture = {};
  ir::Element element = ir::Element::Any;
  bool vector_cells = false;
  std::optional<ir::Element> ragged = {};  ///< as in `ir::Input`

  [[nodiscard]] std::span<const int> shape() const {
    return {layout.shape.data(), static_cast<size_t>(layout.rank)};
  }
};

/// Completes `type`, which has its shape, element and `vector_cells`, as `target` stores such an array.
/// Throws a CallError if it cannot fit.
void lay_out(ArrayType& type, const ir::Target& target, ir::Precision precision = ir::Precision::Single);

/// The same for a list of numbers.
ArrayType list_type(ir::Element element, int length, const ir::Target& target);

/// Rows that are a multiple of 1 KiB apart compete for a few sets of a processor's cache, which slows a walk
/// down a column. Moves such rows a cache line further apart. Only for an array that is never read back.
void stagger_rows(ArrayType& type);

}  // namespace lockstep::runtime
