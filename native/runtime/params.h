#pragma once

#include <array>
#include <span>

#include "runtime/backend.h"
#include "runtime/request.h"

namespace lockstep::runtime {

/// The two words of one call's random seed.
using Seed = std::array<int, 2>;

/// Everything that a pass's parameters come from.
struct ParamSources {
  const Request& request;
  std::span<const Binding> inputs;
  std::span<const BufferRef> outputs;
  int target_width = 0;
  int last_address = 0;
  Seed seed = {};
};

double value_of(const ir::Param& param, const ParamSources& sources);

Words float_words(std::span<const ir::Param> params, const ParamSources& sources);
Words int_words(std::span<const ir::Param> params, const ParamSources& sources);

}  // namespace lockstep::runtime
