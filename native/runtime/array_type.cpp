#include "runtime/array_type.h"

namespace lockstep::runtime {
namespace {

template <typename Integer>
constexpr NumberClass kRangeOf = {ir::Input::Numbers::Whole, std::numeric_limits<Integer>::min(),
                                  std::numeric_limits<Integer>::max()};
constexpr NumberClass kChannel = {ir::Input::Numbers::Fraction, 0, 1};
constexpr NumberClass kAnyFloat = {};

}  // namespace

const NumberClass& class_of(ir::Element element) {
  using enum ir::Element;
  switch (element) {
    case Int8: return kRangeOf<int8_t>;
    case Uint8:
    case Uint8Clamped: return kRangeOf<uint8_t>;
    case Int16: return kRangeOf<int16_t>;
    case Uint16: return kRangeOf<uint16_t>;
    case Int32: return kRangeOf<int32_t>;
    case Uint32: return kRangeOf<uint32_t>;
    case Pixel: return kChannel;
    case Any:
    case Float32:
    case Float64: break;
  }
  return kAnyFloat;
}

void lay_out(ArrayType& type, const ir::Target& target, ir::Precision precision) {
  type.layout = ir::lay_out(type.shape(), target.format_of(type.element, precision));
  type.texture = ir::fit_texture(type.layout, type.vector_cells, target.max_texture_size);
}

ArrayType list_type(ir::Element element, int length, const ir::Target& target) {
  ArrayType type{.layout = {.rank = 1, .shape = {length}}, .element = element};
  lay_out(type, target, element == ir::Element::Float64 ? ir::Precision::Double : ir::Precision::Single);
  return type;
}

void stagger_rows(ArrayType& type) {
  constexpr int kClashingPitch = 256;
  constexpr int kCacheLine = 16;
  constexpr int kFewestRows = 64;

  ir::Layout& layout = type.layout;
  if (layout.rank < 2 || type.vector_cells) return;
  const int pitch = pitch_of(layout);
  if (pitch == 0 || pitch % kClashingPitch != 0) return;
  const int64_t rows = ir::padded_length(layout) / pitch;
  if (rows < kFewestRows || rows * (pitch + kCacheLine) > ir::kMaxElements) return;
  for (int axis = 0; axis < layout.rank - 1; ++axis)
    layout.strides[axis] += layout.strides[axis] / pitch * kCacheLine;
}

}  // namespace lockstep::runtime
