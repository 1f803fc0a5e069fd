#include "lower/elements.h"

#include <algorithm>

namespace lockstep::lower {
namespace {

Id clamp_to_byte(ir::Builder& b, Id value) {
  const Id zero = b.number(0);
  const Id positive = b.op(Op::Less, zero, value);  // not NaN either
  const Id clamped = b.select(positive, b.op(Op::Min, value, b.number(255)), zero);
  // Halves go to the even neighbour.
  const Id rounded = b.op(Op::Round, clamped);
  const Id excess = b.op(Op::Sub, rounded, clamped);
  const Id is_half = b.op(Op::Equal, excess, b.number(0.5));
  return b.select(is_half, b.op(Op::BitAnd, rounded, b.number(0xFE)), rounded);
}

}  // namespace

std::optional<Element> element_of_constructor(std::string_view name) {
  const auto found = std::find(ir::kElementNames.begin(), ir::kElementNames.end(), name);
  if (found == ir::kElementNames.end()) return std::nullopt;
  return static_cast<Element>(found - ir::kElementNames.begin());
}

Id convert(ir::Builder& b, Element element, Id value) {
  const auto sign_extend = [&](int bits) {
    const Id spare = b.number(32 - bits);
    return b.op(Op::Shr, b.op(Op::Shl, value, spare), spare);
  };
  switch (element) {
    case Element::Float32: return b.op(Op::Fround, value);
    case Element::Int32: return b.op(Op::BitOr, value, b.number(0));
    case Element::Uint32: return b.op(Op::ShrU, value, b.number(0));
    case Element::Int16: return sign_extend(16);
    case Element::Uint16: return b.op(Op::BitAnd, value, b.number(0xFFFF));
    case Element::Int8: return sign_extend(8);
    case Element::Uint8: return b.op(Op::BitAnd, value, b.number(0xFF));
    case Element::Uint8Clamped: return clamp_to_byte(b, value);
    default: return value;
  }
}

}  // namespace lockstep::lower
