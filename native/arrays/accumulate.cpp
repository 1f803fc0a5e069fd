#include "arrays/accumulate.h"

#include "arrays/joins.h"
#include "arrays/place.h"
#include "arrays/reduce.h"
#include "arrays/sort.h"
#include "arrays/sources.h"
#include "runtime/confirmation.h"

namespace lockstep::arrays {
namespace {

constexpr const char* kFindStrays = R"(function strays(list, extent) {
  const index = list[this.thread.x];
  return index >= 0 && index < extent && index === Math.floor(index) ? 0 : index;
})";

constexpr const char* kAddAxis = R"(function place(list, stride, start, earlier) {
  return start + earlier[this.thread.x] + list[this.thread.x] * stride;
})";

constexpr std::string_view kInTurn = R"(function accumulate(values, places, target) {
  const join = (a, b) => $0;
  for (let i = 0; i < places.length; i++) this.put(places[i], join(target[places[i]], values[i]));
})";

// It checks the keys as it goes, since a second look at them would take half as long again. The cell after
// the bins gets one that strays.
constexpr const char* kCountInTurn = R"(function count(keys, counts, bins) {
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (key >= 0 && key < bins) this.put(key, counts[key] + 1);
    else this.put(bins, key);
  }
})";

// Once the values are sorted by place, each round has a cell join eight times as many of those before it.
constexpr std::string_view kJoinRuns = R"(function joinRuns(values, places, step) {
  const join = (a, b) => $0;
  let total = values[this.thread.x];
  for (let k = 1; k < 8; k++) {
    const i = this.thread.x - Math.min(k * step, places.length);
    const joined = join(values[i], total);
    if (i >= 0 && places[i] === places[this.thread.x]) total = joined;
  }
  return total;
})";

constexpr std::string_view kJoinLast = R"(function joinLast(totals, places, target) {
  const join = (a, b) => $0;
  let end = 0;
  for (let step = 268435456, turn = 0; turn < 30; turn++, step = Math.floor(step / 2)) {
    const next = Math.min(end + step, places.length + 1);
    if (next <= places.length && places[next - 1] <= this.thread.x) end = next;
  }
  const old = target[this.thread.x], joined = join(old, totals[end - 1]);
  return end > 0 && places[end - 1] === this.thread.x ? joined : old;
})";

Problem refusal_of_index(const View& target, int axis) {
  return {.message = "Index {} is out of bounds, or not whole, along axis " + std::to_string(axis) +
                     " of a device array of shape " + shape_text(target),
          .is_range_error = true};
}

void check_indices(Builtins& builtins, const Array& list, const View& target, int axis) {
  const Array strays = builtins.run(kFindStrays, {list, target.shape[axis]}, list.type(), list.view.cells());
  require_all_zero(builtins, strays, refusal_of_index(target, axis));
}

/// Where in `view` the items of `lists` lead.
Array places_of(Builtins& builtins, std::span<const Array> lists, const View& view) {
  const bool is_plain = view.rank == 1 && view.offset == 0 && view.strides[0] == 1;
  if (is_plain && lists[0].type() == CellType::Int) return lists[0];
  const int count = lists[0].view.cells();
  Array places = builtins.repeat(0, CellType::Int, count);
  for (int axis = 0; axis < view.rank; ++axis) {
    // As whole numbers first, or a large place would be rounded.
    const Array list =
        lists[axis].type() == CellType::Int ? lists[axis] : builtins.copy_of(lists[axis], CellType::Int);
    places = builtins.run(kAddAxis,
                          {list, Operand::whole(view.strides[axis], -ir::kMaxElements),
                           Operand::whole(axis == 0 ? view.offset : 0, 0), places},
                          CellType::Int, count);
  }
  return places;
}

Array join_by_sorting(Builtins& builtins, const Array& values, const Array& places, const Array& old,
                      std::string_view join) {
  const int count = places.view.cells();
  const Array order = sorted_positions(builtins, places, {count});
  const Array sorted = take_values(builtins, places, order, count, count);
  Array totals = take_values(builtins, values, order, count, count);
  for (int64_t step = 1; step < count; step *= kRadix)
    totals =
        builtins.run(fill(kJoinRuns, {join}), {totals, sorted, static_cast<int>(step)}, old.type(), count);
  return builtins.run(fill(kJoinLast, {join}), {totals, sorted, old}, old.type(), old.view.cells());
}

/// The indices have been checked.
void join_into(Builtins& builtins, const Array& values, std::span<const Array> lists, const Array& target,
               Combine combine) {
  const CellType type = target.type();
  const std::string_view join = combine != Combine::Add  ? choice(type, combine == Combine::Min)
                                : type == CellType::Byte ? "(a + b) & 255"
                                                         : addition(builtins, type);
  if (!builtins.has_procedures()) {
    const View shape = dense_like(target.view);
    const Array places = places_of(builtins, lists, shape);
    const Array joined = join_by_sorting(builtins, values, places, builtins.flatten(target), join);
    if (combine == Combine::Add) check_sums(builtins, joined);
    return place(builtins.forms, Array{joined.storage, shape}.argument(), target, builtins.pending);
  }
  const Array places = places_of(builtins, lists, target.view);
  if (runtime::NonBlocking* const device = builtins.backend.non_blocking()) {
    device->accumulate(values.list(), places.list(), places.view.cells(), *target.storage->buffer(),
                       element_of(type), combine);
  } else {
    builtins.backend.will_write(*target.storage->buffer());
    const Array whole = {target.storage, list_of(target.storage->type().layout.shape[0])};
    builtins.run_into(whole, {fill(kInTurn, {join}), type, ir::Role::Procedure}, {values, places, whole}, 1);
  }
  runtime::note_write(target.storage, builtins.pending);
}

/// The same, but a sum that would wrap is a fault if it `checks_precision`. So the sums are tried on copies
/// first.
void join_checked(Builtins& builtins, const Array& values, std::span<const Array> lists, const Array& target,
                  Combine combine, bool checks_precision) {
  if (checks_precision && combine == Combine::Add && may_wrap(builtins, target.type())) {
    const auto trial = [&](CellType type) {
      Array sums = {builtins.copy_of(builtins.flatten(target), type).storage, dense_like(target.view)};
      join_into(builtins, builtins.copy_of(values, type), lists, sums, combine);
      return sums;
    };
    require_unwrapped(builtins, trial(target.type()), trial(CellType::Float));
  }
  join_into(builtins, values, lists, target, combine);
}

}  // namespace

void accumulate(Builtins& builtins, const Array& values, const Array& target, IndexLists at, Combine combine,
                bool checks_precision) {
  std::vector<Array> lists;
  for (int axis = 0; axis < target.view.rank; ++axis) {
    const bool is_on_host = at[axis]->storage->is_argument();
    Array& list = lists.emplace_back(index_list(builtins.backend, target.view, at, axis));
    if (!is_on_host) check_indices(builtins, list, target.view, axis);
    // The target's own cells would change while they are read.
    if (list.storage == target.storage) list = builtins.copy_of(list, list.type());
  }
  join_checked(builtins, values, lists, target, combine, checks_precision);
}

Array count_bins(Builtins& builtins, const Array& keys, int bins, const Array* weights,
                 bool checks_precision) {
  const CellType type = weights != nullptr ? type_of_sums(weights->type()) : CellType::Int;
  if (!builtins.is_gpu() && weights == nullptr && is_whole(keys.type())) {
    const Array counts = allocate(builtins.backend, type, list_of(bins + 1));
    builtins.run_into(counts, {kCountInTurn, type, ir::Role::Procedure}, {keys, counts, bins}, 1);
    counts.storage->note_buffer_written();
    builtins.require_zero({counts.storage, list_of(1, bins)}, refusal_of_index(list_of(bins), 0));
    return builtins.copy_of(Array{counts.storage, list_of(bins)}, type);
  }
  check_indices(builtins, keys, list_of(bins), 0);
  // These are computed, so that on WebGPU a fault spoils them.
  Array totals = builtins.run("function () { return 0; }", {}, type, bins);
  const Array values = weights != nullptr ? *weights : builtins.repeat(1, type, keys.view.cells());
  join_checked(builtins, values, {&keys, 1}, totals, Combine::Add, checks_precision && weights != nullptr);
  return totals;
}

}  // namespace lockstep::arrays
