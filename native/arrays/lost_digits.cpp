#include "arrays/lost_digits.h"

#include "arrays/reduce.h"
#include "runtime/lost_digits.h"

namespace lockstep::arrays {

void require_digits_kept(Builtins& builtins, const runtime::Argument& array) {
  constexpr const char* kFindLosses = R"(function losses(list) {
  const v = list[this.thread.x];
  return v === Math.floor(v) && Math.abs(v) < 2 ** 53 && Math.fround(v) !== v ? v : 0;
})";
  constexpr const char* kSubject = "The data of a device array";
  const ir::Element element = array.type().element;
  const bool is_double = element == ir::Element::Float64;
  if (is_double && builtins.is_gpu())
    return runtime::require_digits_kept(*array.storage, builtins.backend.host, kSubject);
  if (!is_double && !(ir::is_integer(element) && builtins.has_integers())) return;
  const CellType type = is_double                        ? CellType::Double
                        : element == ir::Element::Uint32 ? CellType::Uint
                                                         : CellType::Int;
  const Array list = builtins.flatten(builtins.copy_of(Operand::like(array), type));
  require_all_zero(
      builtins, builtins.run(kFindLosses, {list}, type, list.view.cells()),
      {.message = std::string(kSubject) + " loses digits: float32 cannot hold a cell of about {}",
       .hint = runtime::kDigitsHint,
       .is_range_error = true});
}

}  // namespace lockstep::arrays
