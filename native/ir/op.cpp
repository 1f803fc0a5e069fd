#include "ir/op.h"

#include <array>

namespace lockstep::ir {

std::string_view name_of(Op op) {
#define LOCKSTEP_NAME(name, text) text,
  static constexpr std::array kNames = {LOCKSTEP_OPS(LOCKSTEP_NAME)};
#undef LOCKSTEP_NAME
  return kNames[static_cast<size_t>(op)];
}

}  // namespace lockstep::ir
