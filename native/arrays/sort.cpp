#include "arrays/sort.h"

#include <bit>

#include "arrays/scan.h"
#include "arrays/sources.h"

namespace lockstep::arrays {
namespace {

// Each pair of sorted runs becomes one. A cell searches for how many of those before it come from the left
// run.
constexpr std::string_view kMerge = R"(function merge(list, from, run, length) {
  const precedes = (i, j) => list[i] $0 list[j] || (isNaN(list[j]) && !isNaN(list[i]));
  const column = this.thread.x % length, rank = column % (2 * run), left = this.thread.x - rank;
  const lefts = Math.min(run, length - column + rank), rights = Math.min(run, length - column + rank - lefts);
  const last = left + lefts + rank;
  let low = Math.max(0, rank - rights), high = Math.min(rank, lefts);
  for (let turn = 0; turn < 30 && low < high; turn++) {
    const middle = Math.min(Math.max(Math.floor((low + high) / 2), 0), run);
    if (precedes(from[last - middle - 1], from[left + middle])) high = middle;
    else low = middle + 1;
  }
  const a = from[left + low], b = from[last - low];
  return low < lefts && (rank - low >= rights || !precedes(b, a)) ? a : b;
})";

// A *key* is a word whose order, read as unsigned, is that of its cell. A double has two. The pieces are the
// position, the words of a cell, the high word of Infinity, whether zeros are split, and whether it descends.
constexpr std::string_view kKeyOfReal = R"(function key(words, from, isLow) {
  const i = $0 * $1, high = words[i + $1 - 1], low = $1 > 1 ? words[i] : 0, size = high & 0x7fffffff;
  if (size > $2 || (size === $2 && low !== 0)) return -1;
  const isNegative = high < 0 && ($3 || (size | low) !== 0);
  return (isLow ? low : size ^ 0x80000000) ^ (isNegative !== $4 ? -1 : 0);
})";
constexpr std::string_view kKeyOfWhole =
    "function key(words, from, isLow) { return words[$0] ^ $1 ^ ($2 ? -1 : 0); }";

// A thread takes a *chunk* of $0 keys, and each key has one of $1 digits. Counts lie by digit and then by
// chunk, so their running sums say where each chunk's keys of each digit end.
constexpr std::string_view kCountDigits = R"(function count(keys, shift) {
  const first = (this.thread.x * $0) | 0, length = Math.min($0, keys.length - first), counts = new Int32Array($1);
  for (let i = 0; i < length; i++) counts[(keys[first + i] >>> shift) & ($1 - 1)]++;
  for (let digit = 0; digit < $1; digit++) this.put(digit * this.output.x + this.thread.x, counts[digit]);
})";

constexpr std::string_view kSpreadByDigit = R"(function spread(keys, shift, ends, values) {
  const first = (this.thread.x * $0) | 0, length = Math.min($0, keys.length - first), next = new Int32Array($1);
  for (let digit = 0; digit < $1; digit++) next[digit] = ends[digit * this.output.x + this.thread.x];
  for (let i = 0; i < length; i++) {
    const at = first + length - 1 - i;
    this.put(--next[(keys[at] >>> shift) & ($1 - 1)], values[at]);
  }
})";

constexpr int kWordBits = 32;

std::string_view text_of(bool truth) { return truth ? "true" : "false"; }

Array identity(Builtins& builtins, int cells) {
  return builtins.run("function () { return this.thread.x; }", {}, CellType::Int, cells);
}

/// The bits of a contiguous list.
Array words_of(Builtins& builtins, const Array& list) {
  const int width = list.type() == CellType::Double ? 2 : 1;
  const runtime::ArrayType type =
      storage_type(CellType::Int, list.storage->type().layout.shape[0] * width, builtins.backend.target());
  return {std::make_shared<runtime::Storage>(builtins.backend, type, list.storage->buffer()),
          list_of(list.view.cells() * width, list.view.offset * width)};
}

/// Of the cells at the positions `from`, or else of all in turn.
Array keys_of(Builtins& builtins, const Array& list, const Array* from, const Ordering& ordering,
              bool is_low) {
  const std::string_view position = from != nullptr ? "from[this.thread.x]" : "this.thread.x";
  const bool is_double = list.type() == CellType::Double;
  const std::string source =
      is_whole(list.type())
          ? fill(kKeyOfWhole,
                 {position, list.type() == CellType::Int ? "0x80000000" : "0", text_of(ordering.descends)})
          : fill(kKeyOfReal, {position, is_double ? "2" : "1", is_double ? "0x7ff00000" : "0x7f800000",
                              text_of(ordering.splits_zeros), text_of(ordering.descends)});
  const Array words = words_of(builtins, list);
  return builtins.run(source, {words, from != nullptr ? *from : words, Operand::whole(is_low ? 1 : 0, 0)},
                      CellType::Int, list.view.cells());
}

/// Sorts by the low `bits` of `keys`, the least digit first. Gives `values` in that order, or else the keys.
Array radix_sort(Builtins& builtins, Array keys, int bits, const Array* values) {
  // A GPU's thread keeps its counts in registers. The CPU's one thread has its cache for them.
  const int digit_bits = builtins.is_gpu() ? 4 : 11;
  const int chunk = builtins.is_gpu() ? 128 : ir::kMaxElements;
  const int cells = keys.view.cells();
  const int chunks = (cells + chunk - 1) / chunk;
  const auto procedure = [&](std::string_view text) {
    return Builtin{fill(text, {std::to_string(chunk), std::to_string(1 << digit_bits)}), CellType::Int,
                   ir::Role::Procedure};
  };
  Array carried = values != nullptr ? *values : keys;
  for (int shift = 0; shift < bits; shift += digit_bits) {
    const Array counts = builtins.reserve(CellType::Int, chunks << digit_bits);
    builtins.run_into(counts, procedure(kCountDigits), {keys, Operand::whole(shift, 0)}, chunks);
    const Array ends = scan(builtins, counts, 1);
    const auto spread = [&](const Array& list) {
      Array moved = builtins.reserve(CellType::Int, cells);
      builtins.run_into(moved, procedure(kSpreadByDigit), {keys, Operand::whole(shift, 0), ends, list},
                        chunks);
      return moved;
    };
    carried = spread(carried);
    if (shift + digit_bits < bits) keys = values != nullptr ? spread(keys) : carried;
  }
  return carried;
}

int key_bits(CellType type) { return type == CellType::Byte ? 8 : kWordBits; }

}  // namespace

Array sorted_positions(Builtins& builtins, const Array& list, const Ordering& ordering) {
  const int cells = list.view.cells();
  const int length = ordering.row_length;
  Array positions = identity(builtins, cells);
  if (!builtins.has_procedures()) {
    const std::string merge = fill(kMerge, {ordering.descends ? ">" : "<"});
    for (int run = 1; run < length; run *= 2)
      positions = builtins.run(merge, {list, positions, run, length}, CellType::Int, cells);
    return positions;
  }
  // Each sort keeps the order of the one before among equals, so the last key counts most: the row.
  for (int word = list.type() == CellType::Double ? 1 : 0; word >= 0; --word) {
    const Array keys = keys_of(builtins, list, &positions, ordering, word == 1);
    positions = radix_sort(builtins, keys, key_bits(list.type()), &positions);
  }
  if (length == cells) return positions;
  const Array rows =
      builtins.run("function (from, length) { return Math.floor(from[this.thread.x] / length); }",
                   {positions, length}, CellType::Int, cells);
  return radix_sort(builtins, rows, static_cast<int>(std::bit_width<unsigned>(cells / length - 1)),
                    &positions);
}

constexpr std::string_view kTake = R"(function take(from, length, count, list) {
  const i = from[Math.min(Math.floor(this.thread.x / count) * length, from.length) + (this.thread.x % count)];
  return $0;
})";

Array take_values(Builtins& builtins, const Array& list, const Array& positions, int row_length, int count) {
  return builtins.run(fill(kTake, {"list[i]"}), {positions, row_length, count, list}, list.type(),
                      positions.view.cells() / row_length * count);
}

Array take_indices(Builtins& builtins, const Array& positions, int row_length, int count) {
  return builtins.run(fill(kTake, {"Math.max(i, 0) % length"}), {positions, row_length, count}, CellType::Int,
                      positions.view.cells() / row_length * count);
}

Array sorted_values(Builtins& builtins, const Array& list, int row_length) {
  const Ordering ascending{.row_length = row_length, .splits_zeros = true};
  const int cells = list.view.cells();
  const CellType type = list.type();
  if (!builtins.has_procedures() || row_length < cells || type == CellType::Double)
    return take_values(builtins, list, sorted_positions(builtins, list, ascending), row_length, row_length);
  // One key has all of its cell, so nothing need be carried along.
  const Array keys =
      radix_sort(builtins, keys_of(builtins, list, nullptr, ascending, false), key_bits(type), nullptr);
  const std::string_view bits = type == CellType::Float ? "key < 0 ? key ^ 0x80000000 : ~key"
                                : type == CellType::Int ? "key ^ 0x80000000"
                                                        : "key";
  Array sorted = builtins.reserve(type, cells);
  builtins.run_into(sorted, {fill("function (keys) { const key = keys[this.thread.x]; return $0; }", {bits})},
                    {keys}, std::max(cells, kMinStorageLength));
  return sorted;
}

}  // namespace lockstep::arrays
