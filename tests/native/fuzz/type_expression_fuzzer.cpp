// Any text is refused with a CallError, or describes an array whose own spelling parses to the same.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "arrays/type_expression.h"
#include "arrays/view.h"
#include "base/errors.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace lockstep::arrays;
  TypeExpression expression;
  View view;
  try {
    expression = parse_type_expression({reinterpret_cast<const char*>(data), size});
    view = dense(expression.shape, size % 2 == 0 ? Order::RowMajor : Order::ColumnMajor);
  } catch (const lockstep::CallError& refusal) {
    if (refusal.message.empty()) std::abort();
    return 0;
  }
  std::string spelling(name_of(expression.type));
  for (int axis = 0; axis < view.rank; ++axis) spelling += "[" + std::to_string(view.shape[axis]) + "]";
  const TypeExpression again = parse_type_expression(spelling);
  if (again.type != expression.type || again.shape != expression.shape) std::abort();
  if (view.position_of(view.cells() - 1) != view.cells() - 1) std::abort();
  return 0;
}
