#include "runtime/params.h"

#include <bit>
#include <limits>

#include "ir/evaluate.h"

namespace lockstep::runtime {
namespace {

Words room_for(size_t count) { return Words(static_cast<size_t>(ir::padded(static_cast<int64_t>(count)))); }

}  // namespace

double value_of(const ir::Param& param, const ParamSources& sources) {
  using Source = ir::Param::Source;
  const auto layout = [&]() -> const ir::Layout& { return sources.request.inputs[param.index].type.layout; };
  switch (param.source) {
    case Source::Scalar: return sources.request.inputs[param.index].value;
    case Source::Extent: return layout().shape[param.axis];
    case Source::Stride: return layout().strides[param.axis];
    case Source::Offset: return layout().offset;
    case Source::TextureWidth: return layout().texture_width;
    case Source::TextureHeight: return layout().texture_height;
    case Source::TextureShift: return std::countr_zero(static_cast<unsigned>(layout().texture_width));
    case Source::TargetWidth: return sources.target_width;
    case Source::GridSize: return sources.request.grid.size[param.axis];
    case Source::Seed: return sources.seed[param.axis];
    case Source::Zero: return 0;
    case Source::One: return 1;
    case Source::Infinity: return std::numeric_limits<double>::infinity();
    case Source::NotANumber: return std::numeric_limits<double>::quiet_NaN();
    case Source::InputAddress: {
      const BufferRef& buffer = sources.inputs[param.index].buffer;
      return buffer ? buffer->address() : compile::kFirstBufferAddress;
    }
    case Source::OutputAddress: return sources.outputs[param.index]->address();
    case Source::LastAddress: return sources.last_address;
  }
  return 0;
}

Words float_words(std::span<const ir::Param> params, const ParamSources& sources) {
  Words words = room_for(params.size());
  for (size_t i = 0; i < params.size(); ++i) {
    words[i] = std::bit_cast<int32_t>(static_cast<float>(value_of(params[i], sources)));
  }
  return words;
}

Words int_words(std::span<const ir::Param> params, const ParamSources& sources) {
  Words words = room_for(params.size());
  for (size_t i = 0; i < params.size(); ++i) words[i] = ir::to_int32(value_of(params[i], sources));
  return words;
}

}  // namespace lockstep::runtime
