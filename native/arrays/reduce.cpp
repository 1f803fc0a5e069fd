#include "arrays/reduce.h"

#include "arrays/joins.h"
#include "arrays/scan.h"
#include "arrays/sources.h"
#include "base/errors.h"

namespace lockstep::arrays {
namespace {

/// `total` leaves to the host the sums of this many rounds: of 4096 cells each.
constexpr int kFoldsOfTotal = 4;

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
  table.list = builtins.run(source, {table.list, step}, type, step);
}

/// There is always a round, so that the result never shares the argument's storage.
Array fold(Builtins& builtins, Table table, std::string_view join, CellType type) {
  const std::string source = fold_source(join);
  do {
    fold_once(builtins, table, source, type);
  } while (table.rows > 1);
  return {table.list.storage, table.row};
}

/// All the cells of a new list, each to be multiplied by `scale`.
struct Addend {
  Array list;
  double scale = 1;
};

/// Makes a result of the sum of some addends, over a divisor.
class Totalling final : public runtime::Completion {
 public:
  Totalling(std::vector<Addend> addends, int divisor, size_t result)
      : addends_(std::move(addends)), divisor_(divisor), result_(result) {
    for (const Addend& addend : addends_) tickets.emplace_back(*addend.list.storage);
  }

  void complete(runtime::Pending& pending) override {
    for (size_t i = 0; i < addends_.size(); ++i) {
      const auto& [list, scale] = addends_[i];
      double sum = 0;
      for_each_cell(list.storage->backend()->host, *tickets[i].cells(pending.visit), list.view.cells(),
                    [&](double cell) { sum += cell; });
      pending.results[result_].number += scale * sum;
    }
    pending.results[result_].number /= divisor_;
  }

 private:
  std::vector<Addend> addends_;
  int divisor_;
  size_t result_;
};

void give_number(runtime::Pending& pending, std::vector<Addend> addends, int divisor = 1) {
  pending.results.emplace_back();
  pending.add(std::make_unique<Totalling>(std::move(addends), divisor, pending.results.size() - 1));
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
  if (!is_whole(array.type())) return {{sums("v", array.type())}};
  if (!builtins.has_integers()) {
    return {{sums("Math.floor(v / 4096)", CellType::Float), 4096},
            {sums("v - Math.floor(v / 4096) * 4096", CellType::Float)}};
  }
  return {{sums(array.type() == CellType::Int ? "v >> 16" : "v >>> 16", CellType::Int), 65536},
          {sums("v & 65535", CellType::Int)}};
}

Array cumulative_sum(Builtins& builtins, const Array& array, int axis, CellType type) {
  const Table table = table_of(builtins, array, axis);
  const Array list = type == array.type() ? table.list : builtins.copy_of(table.list, type);
  Array sums = scan(builtins, list, table.columns(), addition(builtins, type));
  if (axis == kAllAxes) return sums;
  sums.view = move_axis(dense_like(move_axis(array.view, axis, 0)), 0, axis);
  return {builtins.flatten(sums).storage, dense_like(array.view)};
}

Array sum_as(Builtins& builtins, const Array& array, int axis, CellType type, bool is_cumulative) {
  if (is_cumulative) return cumulative_sum(builtins, array, axis, type);
  Table table = table_of(builtins, array, axis);
  // Whole numbers that are summed as floats must not be taken for whole ones, which would be exact and slow.
  if (is_whole(type) != is_whole(array.type())) table.list = builtins.copy_of(table.list, type);
  return fold(builtins, table, addition(builtins, type), type);
}

Array sum(Builtins& builtins, const Array& array, int axis, bool is_cumulative, bool checks_precision) {
  const CellType type = type_of_sums(array.type());
  Array sums = sum_as(builtins, array, axis, type, is_cumulative);
  check_sums(builtins, sums);
  if (checks_precision && may_wrap(builtins, type))
    require_unwrapped(builtins, sums, sum_as(builtins, array, axis, CellType::Float, is_cumulative));
  return sums;
}

Array mean(Builtins& builtins, const Array& array, int axis) {
  const CellType type = type_of_means(array.type());
  const Array sums = sum_as(builtins, array, axis, type, false);
  const int cells = sums.view.cells();
  const Array means = builtins.run("function (sums, count) { return sums[this.thread.x] / count; }",
                                   {builtins.flatten(sums), array.view.cells() / cells}, type, cells);
  return {means.storage, sums.view};
}

// The value comes first, and then the least row that has it. So no round needs results of two types.
std::vector<Array> extreme(Builtins& builtins, const Array& array, int axis, bool is_least, bool locates) {
  const Table table = table_of(builtins, array, axis);
  const Array value = fold(builtins, table, choice(array.type(), is_least), array.type());
  if (!locates) return {value};
  const int rows = table.rows_after_fold();
  const Array candidates =
      builtins.run(locate_source(), {table.list, builtins.flatten(value), table.rows, rows}, CellType::Int,
                   rows * table.columns());
  return {value, fold(builtins, {candidates, rows, table.row}, choice(CellType::Int, true), CellType::Int)};
}

}  // namespace

void require_all_zero(Builtins& builtins, const Array& list, const Problem& refusal) {
  builtins.require_zero(fold(builtins, table_of(builtins, list, kAllAxes), "a !== 0 ? a : b", list.type()),
                        refusal);
}

std::vector<Array> reduce(Builtins& builtins, const Array& array, Method reduction, int axis,
                          bool checks_precision) {
  using enum Method;
  if (reduction == Mean) return {mean(builtins, array, axis)};
  if (reduction == Sum || reduction == CumulativeSum)
    return {sum(builtins, array, axis, reduction == CumulativeSum, checks_precision)};
  return extreme(builtins, array, axis, reduction == Min || reduction == ArgMin,
                 reduction == ArgMin || reduction == ArgMax);
}

void reduce_to_numbers(Builtins& builtins, const Array& array, Method reduction) {
  if (reduction == Method::Sum || reduction == Method::Mean) {
    std::vector<Addend> addends = array.view.cells() > 0 ? total(builtins, array) : std::vector<Addend>{};
    return give_number(builtins.pending, std::move(addends),
                       reduction == Method::Mean ? array.view.cells() : 1);
  }
  if (array.view.cells() == 0) refuse_extreme_of_nothing(array.view);
  for (const Array& cell : reduce(builtins, array, reduction, kAllAxes))
    give_number(builtins.pending, {{cell}});
}

void count_truthy(Builtins& builtins, const Array& array) {
  const CellType type = builtins.has_integers() ? CellType::Int : CellType::Float;
  give_number(builtins.pending,
              {{partial_sums(builtins, table_of(builtins, array, kAllAxes), "v ? 1 : 0", type)}});
}

void refuse_extreme_of_nothing(const View& view) {
  throw CallError{{.message = "An array of shape " + shape_text(view) + " has no least or greatest cell",
                   .is_range_error = true}};
}

}  // namespace lockstep::arrays
