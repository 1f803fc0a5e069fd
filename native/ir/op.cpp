#include "ir/op.h"

#include <array>

namespace lockstep::ir {

using namespace traits;

#define LOCKSTEP_ROW(name, text, ...) {__VA_ARGS__},
const OpRow kOpRows[] = {LOCKSTEP_OPS(LOCKSTEP_ROW)};
#undef LOCKSTEP_ROW

std::string_view name_of(Op op) {
#define LOCKSTEP_NAME(name, text, ...) text,
  static constexpr std::array kNames = {LOCKSTEP_OPS(LOCKSTEP_NAME)};
#undef LOCKSTEP_NAME
  return kNames[static_cast<size_t>(op)];
}

}  // namespace lockstep::ir
