#include "arrays/scan.h"

#include "arrays/sources.h"

namespace lockstep::arrays {
namespace {

constexpr std::string_view kInTurn = R"(function scan(list) {
  const join = (a, b) => $0;
  for (let i = 0, total = 0; i < list.length; i++) this.put(i, (total = join(total, list[i])));
})";

// A *block* is kRadix rows. Past either end of a list a read gives 0, which adds nothing.
static_assert(kRadix == 8);
constexpr std::string_view kSumBlocks = R"(function sumBlocks(list, columns) {
  const join = (a, b) => $0, column = this.thread.x % columns;
  const first = Math.min((this.thread.x - column) * 8, list.length) + column;
  let total = 0;
  for (let k = 0; k < 8; k++) total = join(total, list[first + Math.min(k * columns, list.length)]);
  return total;
})";

constexpr std::string_view kSpreadBlocks = R"(function spreadBlocks(list, blocks, columns) {
  const join = (a, b) => $0, row = Math.floor(this.thread.x / columns);
  let total = 0;
  for (let k = 0; k < 8; k++) {
    const value = list[this.thread.x - Math.min(k * columns, list.length)];
    total = join(total, k <= row % 8 ? value : 0);
  }
  const block = Math.min(Math.floor(row / 8) * columns, list.length) + (this.thread.x % columns);
  return join(blocks[block - columns], total);
})";

}  // namespace

Array scan(Builtins& builtins, const Array& list, int columns, std::string_view join) {
  const int cells = list.view.cells();
  const CellType type = list.type();
  if (!builtins.is_gpu() && columns == 1) {
    // In doubles, or a long sum of floats would stop growing.
    Array sums = builtins.reserve(type, cells);
    builtins.run_into(sums, {fill(kInTurn, {join}), type, ir::Role::Procedure, !is_whole(type)}, {list}, 1);
    return sums;
  }
  const int blocks = (cells / columns + kRadix - 1) / kRadix;
  Array before = list;  // of which the first block reads nothing
  if (blocks > 1) {
    before = builtins.run(fill(kSumBlocks, {join}), {list, columns}, type, blocks * columns);
    before = scan(builtins, before, columns, join);
  }
  return builtins.run(fill(kSpreadBlocks, {join}), {list, before, columns}, type, cells);
}

}  // namespace lockstep::arrays
