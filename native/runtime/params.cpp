#include "runtime/params.h"

#include <bit>
#include <limits>

namespace lockstep::runtime {

double value_of(const ir::Param& param, const Request& request) {
  using Source = ir::Param::Source;
  const auto type = [&]() -> const ArrayType& { return request[param.index].type(); };
  switch (param.source) {
    case Source::Scalar: return request[param.index].value;
    case Source::Extent: return type().layout.shape[param.axis];
    case Source::Element: return static_cast<int>(type().element);
    case Source::Stride: return type().layout.strides[param.axis];
    case Source::Offset: return type().layout.offset;
    case Source::TextureWidth: return type().texture.width;
    case Source::TextureHeight: return type().texture.height;
    case Source::TextureShift: return std::countr_zero(static_cast<unsigned>(type().texture.width));
    case Source::GridSize: return request.grid.size[param.axis];
    case Source::Seed: return request.seed[param.axis];
    case Source::One: return 1;
    case Source::Infinity: return std::numeric_limits<double>::infinity();
    case Source::NotANumber: return std::numeric_limits<double>::quiet_NaN();
    case Source::Zero:
    case Source::TargetWidth:
    case Source::InputAddress:
    case Source::OutputAddress:
    case Source::LastAddress: break;
  }
  return 0;
}

}  // namespace lockstep::runtime
