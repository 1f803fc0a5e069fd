#include "arrays/joins.h"

#include "arrays/reduce.h"
#include "base/errors.h"

namespace lockstep::arrays {
namespace {

constexpr std::string_view kAdd = "a + b";
constexpr std::string_view kAddWrapping = "(a + b) | 0";

/// A sum that reaches 2^24 may have lost a bit. It stays there, where `check_sums` finds it.
constexpr std::string_view kAddWatchfully = "Math.max(a, b, Math.abs(a + b)) < 16777216 ? a + b : 16777216";

}  // namespace

// Math.min and Math.max let NaN win, but are exact only in the int32 range.
std::string_view choice(CellType type, bool is_least) {
  if (type == CellType::Uint) return is_least ? "b < a ? b : a" : "b > a ? b : a";
  return is_least ? "Math.min(a, b)" : "Math.max(a, b)";
}

std::string_view addition(const Builtins& builtins, CellType type) {
  if (!is_whole(type)) return kAdd;
  return builtins.has_integers() ? kAddWrapping : kAddWatchfully;
}

void check_sums(Builtins& builtins, const Array& sums) {
  if (addition(builtins, sums.type()) != kAddWatchfully) return;
  const Array strays =
      builtins.run("function (sums) { return sums[this.thread.x] < 16777216 ? 0 : 16777216; }",
                   {builtins.flatten(sums)}, CellType::Float, sums.view.cells());
  require_all_zero(
      builtins, strays,
      {.message = "A sum would lose bits: it reaches {}, beyond the 24 bits that WebGL1 holds exactly",
       .hint = "modes 'webgl2' and 'cpu' have 32-bit integers",
       .is_range_error = true});
}

bool may_wrap(const Builtins& builtins, CellType type) { return addition(builtins, type) == kAddWrapping; }

// A sum that has wrapped is 2^32 or more from the true one, which floats find far more nearly than that.
void require_unwrapped(Builtins& builtins, const Array& sums, const Array& near) {
  constexpr const char* kFindWrapped = R"(function wrapped(sums, near, half) {
  const v = near[this.thread.x];
  return Math.abs(v - sums[this.thread.x]) < half ? 0 : v;
})";
  const bool is_byte = sums.type() == CellType::Byte;
  const Array wrapped =
      builtins.run(kFindWrapped, {builtins.flatten(sums), builtins.flatten(near), is_byte ? 1 << 7 : 1 << 30},
                   CellType::Float, sums.view.cells());
  require_all_zero(builtins, wrapped,
                   {.message = "A sum of about {} would wrap, since '" + std::string(name_of(sums.type())) +
                               (is_byte ? "' has 8 bits" : "' has 32 bits"),
                    .hint = "sum a copy in doubles: gpu.deviceArrayFrom(array, { type: 'double' })",
                    .is_range_error = true});
}

}  // namespace lockstep::arrays
