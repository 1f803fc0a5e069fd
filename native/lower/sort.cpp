#include "lower/sort.h"

#include "lower/arrays.h"
#include "lower/calls.h"
#include "lower/members.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

/// Up to this length every index is a constant, so the array stays in registers and its cells in step.
constexpr double kLongestNetwork = 16;

/// A Bool: whether `first` belongs after `second`. What is undefined goes last, unseen by the comparator, and
/// in a typed array so does NaN.
Id is_out_of_order(Context& cx, const Value& first, const Value& second, const Value& comparator) {
  ir::Builder& b = cx.b;
  const bool is_numeric = comparator.kinds == kUndefined;
  const auto goes_last = [&](const Value& item) {
    return is_numeric ? b.op(Op::IsNan, to_number(cx, item)) : is_kind(cx, item, kUndefined);
  };
  const auto compared = [&] {
    const Id verdict =
        to_number(cx, is_numeric ? first : call(cx, comparator, cx.undefined(), {first, second}));
    return as_boolean(b.op(Op::Less, is_numeric ? to_number(cx, second) : b.number(0), verdict));
  };
  const Id first_goes_last = goes_last(first);
  const Id second_goes_last = goes_last(second);
  const auto by_absence = [&] { return as_boolean(b.op(Op::Not, second_goes_last)); };
  return to_boolean(cx, choose(cx, b.op(Op::Or, first_goes_last, second_goes_last), by_absence, compared));
}

}  // namespace

// Bubble sort is stable, as JavaScript's must be, and which items it compares depends on no data.
void sort(Context& cx, const Value& array, Element element, const Value& comparator) {
  if (element == Element::Any && comparator.kinds == kUndefined) {
    cx.fail(format("{} would be sorted as text, as JavaScript sorts a plain array", {cx.quote(cx.subject)}),
            "pass a comparator, as in sort((a, b) => a - b)");
  }
  ir::Builder& b = cx.b;
  const Span subject = cx.subject;
  const Id pairs = b.op(Op::Sub, length_where_present(cx, array), b.number(1));
  const bool unroll = b.constant_of(pairs).value_or(kLongestNetwork) < kLongestNetwork;
  count_up(
      cx, [&] { return pairs; }, unroll,
      [&](Id sorted, Target&) {
        count_up(
            cx, [&] { return b.op(Op::Sub, pairs, sorted); }, unroll,
            [&](Id index, Target&) {
              cx.subject = subject;
              const Id next = b.op(Op::Add, index, b.number(1));
              const Value first = get_element(cx, array, index);
              const Value second = get_element(cx, array, next);
              const Id swaps = is_out_of_order(cx, first, second, comparator);
              cx.subject = subject;
              const Value lesser = select(cx, swaps, second, first);
              const Value greater = select(cx, swaps, first, second);
              set_member(cx, array, as_number(index), lesser);
              set_member(cx, array, as_number(next), greater);
            });
      });
}

}  // namespace lockstep::lower
