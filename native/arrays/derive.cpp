#include "arrays/derive.h"

#include "arrays/accumulate.h"
#include "arrays/filter.h"
#include "arrays/sort.h"

namespace lockstep::arrays {
namespace {

using enum Method;

int last_extent(const View& view) { return view.shape[view.rank - 1]; }

View shape_without(const View& view, int axis) {
  return view.rank == 1 ? list_of(1) : dense_like(without_axis(view, axis));
}

void require_same_shape(const char* what, const View& given, const View& wanted) {
  if (given.rank == wanted.rank && given.shape == wanted.shape) return;
  throw CallError{{.message = what + (" must have the array's shape " + shape_text(wanted)) + ", not " +
                              shape_text(given),
                   .is_range_error = true}};
}

/// No kernel runs on no cells.
Array derive_from_nothing(Builtins& builtins, Method method, const Outline& result) {
  if (method == Filter) builtins.pending.results.emplace_back();
  if (method != Mean || result.view.cells() == 0) return allocate(builtins.backend, result.type, result.view);
  return builtins.run("function () { return NaN; }", {}, result.type, result.view.cells());
}

std::vector<Array> compute(Builtins& builtins, const Derivation& derivation,
                           std::span<const Array> operands) {
  const auto& [method, number, checks_precision, results] = derivation;
  if (operands[0].view.cells() == 0 || results[0].view.cells() == 0) {
    std::vector<Array> arrays;
    for (const Outline& result : results) arrays.push_back(derive_from_nothing(builtins, method, result));
    return arrays;
  }
  if (is_reduction(method)) return reduce(builtins, operands[0], method, number, checks_precision);
  const Array list = builtins.flatten(operands[0]);
  const Array second = operands.size() > 1 ? builtins.flatten(operands[1]) : list;
  const int length = last_extent(operands[0].view);
  if (method == BinCount)
    return {count_bins(builtins, list, number, operands.size() > 1 ? &second : nullptr, checks_precision)};
  if (method == Filter) return {filter(builtins, list, second)};
  if (method == Sort) return {sorted_values(builtins, list, length)};
  const Array positions = sorted_positions(builtins, list, {length, method == TopK});
  if (method == ArgSort) return {take_indices(builtins, positions, length, length)};
  return {take_values(builtins, list, positions, length, number),
          take_indices(builtins, positions, length, number)};
}

}  // namespace

Derivation plan_derivation(Method method, std::optional<double> number, bool checks_precision,
                           std::span<const Array> operands) {
  const View& view = operands[0].view;
  Derivation made{method, kAllAxes, checks_precision};
  Outline result{operands.back().type(), dense_like(view)};
  if (is_reduction(method) && number) made.number = checked_axis(view, *number);
  switch (method) {
    case CumulativeSum:
      result = {type_of_sums(result.type), number ? result.view : list_of(view.cells())};
      break;
    case Sum: result = {type_of_sums(result.type), shape_without(view, made.number)}; break;
    case Mean: result = {type_of_means(result.type), shape_without(view, made.number)}; break;
    case Sort: break;
    case ArgSort: result.type = CellType::Int; break;
    case TopK:
      result.view.shape[view.rank - 1] = made.number =
          whole_within(number.value_or(0), 0, last_extent(view), "k");
      result.view = dense_like(result.view);
      break;
    case BinCount:
      made.number = whole_within(number.value_or(0), view.cells() > 0 ? 1 : 0, ir::kMaxElements - 1,
                                 "The number of bins");
      require_same_shape("The weights", operands.back().view, view);
      result = {operands.size() > 1 ? type_of_sums(result.type) : CellType::Int, list_of(made.number)};
      break;
    case Filter:
      require_same_shape("The mask", operands.back().view, view);
      result = {operands[0].type(), list_of(view.cells())};
      break;
    default:
      if (view.shape[made.number] == 0) refuse_extreme_of_nothing(view);
      result.view = shape_without(view, made.number);
  }
  made.results = {result};
  if (method == ArgMin || method == ArgMax || method == TopK)
    made.results.push_back({CellType::Int, result.view});
  return made;
}

std::vector<Array> derive(Builtins& builtins, const Derivation& derivation, std::span<const Array> operands) {
  std::vector<Array> arrays = compute(builtins, derivation, operands);
  for (size_t i = 0; i < arrays.size(); ++i) arrays[i].view = derivation.results[i].view;
  return arrays;
}

}  // namespace lockstep::arrays
