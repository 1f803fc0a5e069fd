#include "arrays/reduce.h"

#include "analysis/range.h"
#include "arrays/sources.h"
#include "syntax/diagnostic.h"

namespace lockstep::arrays {
namespace {

/// `total` leaves to the host the sums of this many passes: of 4096 cells each.
constexpr int kPassesOfTotal = 4;

constexpr std::string_view kAdd = "a + b";
constexpr std::string_view kAddWrapping = "(a + b) | 0";

/// A sum that reaches 2^24 may have lost a bit. It stays there, where `check_sums` finds it.
constexpr std::string_view kAddWatchfully = "Math.max(a, b, Math.abs(a + b)) < 16777216 ? a + b : 16777216";

/// An array with one axis brought to the front, as a list of `rows` rows.
struct Table {
  Array list;
  int rows;
  View row;  ///< dense

  [[nodiscard]] int columns() const { return row.cells(); }
  [[nodiscard]] int rows_after_fold() const { return (rows + kRadix - 1) / kRadix; }
};

Table table_of(Builtins& builtins, Array array, int axis) {
  View row = {};
  if (axis != kAllAxes) {
    row = dense_like(without_axis(array.view, axis));
    array.view = move_axis(array.view, axis, 0);
  }
  if (row.rank == 0) row.append_axis(1, 1);
  return {builtins.flatten(array), array.view.cells() / row.cells(), row};
}

void fold_once(Builtins& builtins, Table& table, const std::string& source, CellType type) {
  table.rows = table.rows_after_fold();
  const int step = table.rows * table.columns();
  table.list = builtins.run(source, {Operand::of(table.list), Operand::whole(step)}, type, step);
}

/// There is always a pass, so that the result never shares the argument's storage.
Array fold(Builtins& builtins, Table table, std::string_view join) {
  const std::string source = fold_source(join);
  do {
    fold_once(builtins, table, source, table.list.type);
  } while (table.rows > 1);
  return {table.list.storage, table.list.type, table.row};
}

/// Math.min and Math.max let NaN win, but are exact only in the int32 range.
std::string_view choice(CellType type, Extreme which) {
  if (type == CellType::Uint) return which == Extreme::Min ? "b < a ? b : a" : "b > a ? b : a";
  return which == Extreme::Min ? "Math.min(a, b)" : "Math.max(a, b)";
}

std::string_view addition(const Builtins& builtins, CellType type) {
  if (type == CellType::Float) return kAdd;
  return builtins.has_integers() ? kAddWrapping : kAddWatchfully;
}

Array check_sums(Builtins& builtins, Array sums) {
  if (addition(builtins, sums.type) != kAddWatchfully) return sums;
  if (first_of(builtins, extreme(builtins, sums, kAllAxes, Extreme::Max)) < analysis::kExactFloat)
    return sums;
  throw syntax::Diagnostic{
      .message = "A sum would lose bits: it is beyond the 24 bits that WebGL1 holds exactly",
      .hint = "modes 'webgl2' and 'cpu' have 32-bit integers",
      .is_range_error = true};
}

double total_of(Builtins& builtins, Table table, std::string_view part, CellType type) {
  const std::string_view join = addition(builtins, type);
  for (int pass = 0; pass == 0 || (pass < kPassesOfTotal && table.rows > 1); ++pass) {
    fold_once(builtins, table, fold_source(join, pass == 0 ? part : "v"), type);
  }
  const runtime::HostValue sums =
      builtins.backend.download(*table.list.storage, runtime::Backend::Wait::Block);
  double sum = 0;
  for (int i = 0; i < table.rows; ++i) sum += builtins.host.element(sums, i);
  return sum;
}

}  // namespace

// A whole number is summed as two halves, each so small that 4096 of them cannot overflow.
double total(Builtins& builtins, const Array& array) {
  const Table table = table_of(builtins, array, kAllAxes);
  if (array.type == CellType::Float) return total_of(builtins, table, "v", CellType::Float);
  if (!builtins.has_integers()) {
    return total_of(builtins, table, "Math.floor(v / 4096)", CellType::Float) * 4096 +
           total_of(builtins, table, "v - Math.floor(v / 4096) * 4096", CellType::Float);
  }
  return total_of(builtins, table, array.type == CellType::Int ? "v >> 16" : "v >>> 16", CellType::Int) *
             65536 +
         total_of(builtins, table, "v & 65535", CellType::Int);
}

Array sum(Builtins& builtins, const Array& array, int axis) {
  return check_sums(builtins,
                    fold(builtins, table_of(builtins, array, axis), addition(builtins, array.type)));
}

// Hillis and Steele's scan: after each pass, a cell has the sum of kRadix times as many rows.
Array cumulative_sum(Builtins& builtins, const Array& array, int axis) {
  const Table table = table_of(builtins, array, axis);
  const std::string source = scan_source(addition(builtins, array.type));
  const int cells = array.view.cells();
  Array sums = table.list;
  int64_t step = table.columns();
  do {
    sums =
        builtins.run(source, {Operand::of(sums), Operand::whole(static_cast<int>(step))}, array.type, cells);
    step *= kRadix;
  } while (step < cells);

  if (axis != kAllAxes) {
    sums.view = move_axis(dense_like(move_axis(array.view, axis, 0)), 0, axis);
    sums = {builtins.flatten(sums).storage, array.type, dense_like(array.view)};
  }
  return check_sums(builtins, sums);
}

Array extreme(Builtins& builtins, const Array& array, int axis, Extreme which) {
  return fold(builtins, table_of(builtins, array, axis), choice(array.type, which));
}

// The value comes first, and then the least row that has it. So no pass needs results of two types.
Located locate_extreme(Builtins& builtins, const Array& array, int axis, Extreme which) {
  const Table table = table_of(builtins, array, axis);
  const Array value = fold(builtins, table, choice(array.type, which));
  const int rows = table.rows_after_fold();
  const Array candidates = builtins.run(locate_source(),
                                        {Operand::of(table.list), Operand::of(builtins.flatten(value)),
                                         Operand::whole(table.rows), Operand::whole(rows)},
                                        CellType::Int, rows * table.columns());
  return {value, fold(builtins, {candidates, rows, table.row}, choice(CellType::Int, Extreme::Min))};
}

double first_of(Builtins& builtins, const Array& array) {
  return builtins.host.element(builtins.backend.download(*array.storage, runtime::Backend::Wait::Block),
                               array.view.offset);
}

}  // namespace lockstep::arrays
