#include "arrays/reduce.h"

#include "analysis/range.h"
#include "arrays/sources.h"
#include "base/errors.h"

namespace lockstep::arrays {
namespace {

enum class Extreme : uint8_t { Min, Max };

/// `total` leaves to the host the sums of this many rounds: of 4096 cells each.
constexpr int kFoldsOfTotal = 4;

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
  table.list = builtins.run(source, std::array{Operand::of(table.list), Operand::whole(step)}, type, step);
}

/// There is always a round, so that the result never shares the argument's storage.
Array fold(Builtins& builtins, Table table, std::string_view join) {
  const std::string source = fold_source(join);
  do {
    fold_once(builtins, table, source, table.list.type());
  } while (table.rows > 1);
  return {table.list.storage, table.row};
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

Array extreme(Builtins& builtins, const Array& array, int axis, Extreme which) {
  return fold(builtins, table_of(builtins, array, axis), choice(array.type(), which));
}

/// Adds up the first cells of a list, which has been left for the host.
double sum_of(runtime::Pending& pending, runtime::Host& host, runtime::Ticket& list, int count) {
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += host.get(*list.cells(pending.visit), i);
  return sum;
}

class SumCheck final : public runtime::Completion {
 public:
  explicit SumCheck(const Array& greatest) : host_(greatest.storage->backend()->host) {
    tickets.emplace_back(*greatest.storage);
  }

  void complete(runtime::Pending& pending) override {
    if (sum_of(pending, host_, tickets.front(), 1) < analysis::kExactFloat) return;
    throw CallError{{.message = "A sum would lose bits: it is beyond the 24 bits that WebGL1 holds exactly",
                     .hint = "modes 'webgl2' and 'cpu' have 32-bit integers",
                     .is_range_error = true}};
  }

 private:
  runtime::Host& host_;
};

Array check_sums(Builtins& builtins, Array sums) {
  if (addition(builtins, sums.type()) == kAddWatchfully)
    builtins.pending.add(std::make_unique<SumCheck>(extreme(builtins, sums, kAllAxes, Extreme::Max)));
  return sums;
}

/// All the cells of a new list, each to be multiplied by `scale`.
struct Addend {
  Array list;
  double scale = 1;
};

/// Makes a result of the sum of some addends.
class Totalling final : public runtime::Completion {
 public:
  Totalling(std::vector<Addend> addends, size_t result) : addends_(std::move(addends)), result_(result) {
    for (const Addend& addend : addends_) tickets.emplace_back(*addend.list.storage);
  }

  void complete(runtime::Pending& pending) override {
    for (size_t i = 0; i < addends_.size(); ++i) {
      const auto& [list, scale] = addends_[i];
      pending.results[result_].number +=
          scale * sum_of(pending, list.storage->backend()->host, tickets[i], list.view.cells());
    }
  }

 private:
  std::vector<Addend> addends_;
  size_t result_;
};

void give_number(runtime::Pending& pending, std::vector<Addend> addends) {
  pending.results.emplace_back();
  pending.add(std::make_unique<Totalling>(std::move(addends), pending.results.size() - 1));
}

Array partial_sums(Builtins& builtins, Table table, std::string_view part, CellType type) {
  const std::string_view join = addition(builtins, type);
  for (int fold = 0; fold == 0 || (fold < kFoldsOfTotal && table.rows > 1); ++fold) {
    fold_once(builtins, table, fold_source(join, fold == 0 ? part : "v"), type);
  }
  return table.list;
}

// A whole number is summed as two halves, each so small that 4096 of them cannot overflow.
std::vector<Addend> total(Builtins& builtins, const Array& array) {
  const Table table = table_of(builtins, array, kAllAxes);
  const auto sums = [&](std::string_view part, CellType type) {
    return partial_sums(builtins, table, part, type);
  };
  if (array.type() == CellType::Float) return {{sums("v", CellType::Float)}};
  if (!builtins.has_integers()) {
    return {{sums("Math.floor(v / 4096)", CellType::Float), 4096},
            {sums("v - Math.floor(v / 4096) * 4096", CellType::Float)}};
  }
  return {{sums(array.type() == CellType::Int ? "v >> 16" : "v >>> 16", CellType::Int), 65536},
          {sums("v & 65535", CellType::Int)}};
}

Array sum(Builtins& builtins, const Array& array, int axis) {
  return check_sums(builtins,
                    fold(builtins, table_of(builtins, array, axis), addition(builtins, array.type())));
}

// Hillis and Steele's scan: after each round, a cell has the sum of kRadix times as many rows.
Array cumulative_sum(Builtins& builtins, const Array& array, int axis) {
  const Table table = table_of(builtins, array, axis);
  const std::string source = scan_source(addition(builtins, array.type()));
  const int cells = array.view.cells();
  Array sums = table.list;
  int64_t step = table.columns();
  do {
    sums = builtins.run(source, std::array{Operand::of(sums), Operand::whole(static_cast<int>(step))},
                        array.type(), cells);
    step *= kRadix;
  } while (step < cells);

  if (axis != kAllAxes) {
    sums.view = move_axis(dense_like(move_axis(array.view, axis, 0)), 0, axis);
    sums = {builtins.flatten(sums).storage, dense_like(array.view)};
  }
  return check_sums(builtins, sums);
}

// The value comes first, and then the least row that has it. So no round needs results of two types.
std::vector<Array> locate_extreme(Builtins& builtins, const Array& array, int axis, Extreme which) {
  const Table table = table_of(builtins, array, axis);
  const Array value = fold(builtins, table, choice(array.type(), which));
  const int rows = table.rows_after_fold();
  const Array candidates =
      builtins.run(locate_source(),
                   std::array{Operand::of(table.list), Operand::of(builtins.flatten(value)),
                              Operand::whole(table.rows), Operand::whole(rows)},
                   CellType::Int, rows * table.columns());
  return {value, fold(builtins, {candidates, rows, table.row}, choice(CellType::Int, Extreme::Min))};
}

}  // namespace

std::vector<Array> reduce(Builtins& builtins, const Array& array, Reduction reduction, int axis) {
  switch (reduction) {
    case Reduction::Sum: return {sum(builtins, array, axis)};
    case Reduction::CumulativeSum: return {cumulative_sum(builtins, array, axis)};
    case Reduction::Min: return {extreme(builtins, array, axis, Extreme::Min)};
    case Reduction::Max: return {extreme(builtins, array, axis, Extreme::Max)};
    case Reduction::ArgMin: return locate_extreme(builtins, array, axis, Extreme::Min);
    case Reduction::ArgMax: break;
  }
  return locate_extreme(builtins, array, axis, Extreme::Max);
}

void reduce_to_numbers(Builtins& builtins, const Array& array, Reduction reduction) {
  if (reduction == Reduction::Sum) return give_number(builtins.pending, total(builtins, array));
  for (const Array& cell : reduce(builtins, array, reduction, kAllAxes))
    give_number(builtins.pending, {{cell}});
}

}  // namespace lockstep::arrays
