#include "arrays/filter.h"

#include "arrays/reduce.h"
#include "arrays/scan.h"

namespace lockstep::arrays {
namespace {

// Every cell is written, and the next overwrites one that is not kept. A branch would be mispredicted.
constexpr const char* kInTurn = R"(function keep(list, mask) {
  for (let i = 0, kept = 0; i < list.length; i++) {
    this.put(kept, list[i]);
    kept = (kept + (mask[i] ? 1 : 0)) | 0;
  }
})";

// `ends` counts the cells that are kept, up to and including each.
constexpr const char* kPut = R"(function keep(list, mask, ends) {
  if (mask[this.thread.x]) this.put(ends[this.thread.x] - 1, list[this.thread.x]);
})";

constexpr const char* kSearch = R"(function keep(list, ends) {
  let before = 0;
  for (let step = 268435456, turn = 0; turn < 29; turn++, step = Math.floor(step / 2)) {
    const next = Math.min(before + step, ends.length + 1);
    if (next <= ends.length && ends[next - 1] <= this.thread.x) before = next;
  }
  return list[before];
})";

}  // namespace

Array filter(Builtins& builtins, const Array& list, const Array& mask) {
  const int cells = list.view.cells();
  count_truthy(builtins, mask);
  Array ends = mask;
  if (builtins.is_gpu()) {
    ends =
        builtins.run("function (mask) { return mask[this.thread.x] ? 1 : 0; }", {mask}, CellType::Int, cells);
    ends = scan(builtins, ends, 1, builtins.has_integers() ? "(a + b) | 0" : "a + b");
  }
  if (!builtins.has_procedures()) return builtins.run(kSearch, {list, ends}, list.type(), cells);
  Array kept = builtins.reserve(list.type(), cells);
  builtins.run_into(kept, {builtins.is_gpu() ? kPut : kInTurn, list.type(), ir::Role::Procedure},
                    {list, mask, ends}, builtins.is_gpu() ? cells : 1);
  return kept;
}

}  // namespace lockstep::arrays
