#include "runtime/array_type.h"

#include "runtime/host.h"

namespace lockstep::runtime {
namespace {

template <typename Integer>
NumberClass range_of() {
  return {ir::Input::Numbers::Whole, std::numeric_limits<Integer>::min(),
          std::numeric_limits<Integer>::max()};
}

ir::Format format_of(Element element, const ir::Target& target, bool float_bytes) {
  if (element == Element::Pixel) return ir::Format::Unorm8;
  if (element != Element::Float && target.has_integers()) {
    return element == Element::Uint32 ? ir::Format::Uint32 : ir::Format::Int32;
  }
  return float_bytes && target.is_gl() ? ir::Format::FloatBytes : ir::Format::Float32;
}

}  // namespace

NumberClass class_of(Element element) {
  switch (element) {
    case Element::Int8: return range_of<int8_t>();
    case Element::Uint8: return range_of<uint8_t>();
    case Element::Int16: return range_of<int16_t>();
    case Element::Uint16: return range_of<uint16_t>();
    case Element::Int32: return range_of<int32_t>();
    case Element::Uint32: return range_of<uint32_t>();
    case Element::Pixel: return {ir::Input::Numbers::Fraction, 0, 1};
    case Element::Float: break;
  }
  return {};
}

ArrayType array_type(Element element, std::span<const int> shape, bool vector_cells, const ir::Target& target,
                     bool float_bytes) {
  const ir::Format format = format_of(element, target, float_bytes);
  return {ir::lay_out(shape, format, vector_cells, target.max_texture_size), vector_cells, element};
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
