#include "lower/arrays.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "lower/elements.h"
#include "lower/inputs.h"
#include "lower/limits.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;

/// A longer array starts out as a Buffer, and is filled or copied by a loop.
constexpr int kShortLength = 16;

/// Lengthens `array` by `count` elements that hold nothing yet.
void extend(Context& cx, Object& array, int count) {
  array.length += count;
  if (array.kind == Kind::Buffer) cx.local_elements += array.tags < 0 ? count : 2 * count;
  const int most = array.kind == Kind::Buffer ? kMaxBufferLength : kMaxArrayLength;
  if (array.length > most || cx.local_elements > kMaxLocalElements) {
    cx.give_up(format("Local arrays are too large: the limit is {} elements in one, and {} in all",
                      {std::to_string(most), std::to_string(kMaxLocalElements)}),
               "pass tables as arguments or constants, or split the work between kernels");
  }
  for (const int local : {array.local, array.tags}) {
    if (local >= 0) cx.fn.locals[local].length = std::max(array.length, 1);
  }
  for (int i = 0; i < count && array.kind == Kind::Tuple; ++i) add_slot(cx, array);
}

/// The position of a constant `index` in a Tuple. Otherwise the next attempt makes it a Buffer, if it can be.
std::optional<int> tuple_position(Context& cx, Object& array, Id index) {
  if (const auto constant = cx.b.constant_of(index)) return static_cast<int>(*constant);
  cx.notes.learn(*array.note, kIndexedLate);
  return std::nullopt;
}

Id whole_index(Context& cx, Object& array, Id index) {
  index = cx.b.op(Op::Trunc, index);
  (cx.sizes.peek(index) ? array.has_early_index : array.has_late_index) = true;
  return array.kind == Kind::Tuple ? cx.sizes.pick(index) : index;
}

// `load` and `store` take an index that is whole and in range.

Value load(Context& cx, Object& array, Id index) {
  if (array.kind == Kind::Tuple) {
    if (const auto position = tuple_position(cx, array, index)) return read(cx, *array.slots[*position]);
    if (!array.note->has(kHoldsObjects)) return cx.unknown();
    return select_among(cx, index, 0, array.length, [&](int i) { return read(cx, *array.slots[i]); });
  }
  Value value{array.note->facts & kAnyKind, cx.b.load_local(array.local, index)};
  if (value.kinds == kBoolean) value.id = cx.b.op(Op::Equal, value.id, cx.b.number(1));
  if (is_mixed(value.kinds))
    value.tag = array.tags < 0 ? cx.unknown().id : cx.b.load_local(array.tags, index);
  return value;
}

/// The branches nest, so that the copy check sees that just one slot is assigned.
void assign_among(Context& cx, Object& tuple, Id index, int first, int end, const Value& value) {
  if (end - first == 1) return assign(cx, *tuple.slots[first], value);
  const int middle = (first + end) / 2;
  cx.flow.branch(
      cx.b.op(Op::Less, index, cx.b.number(middle)),
      [&] { assign_among(cx, tuple, index, first, middle, value); },
      [&] { assign_among(cx, tuple, index, middle, end, value); });
}

void store(Context& cx, Object& array, Id index, Value value) {
  if (array.element != Element::Any) value = as_number(convert(cx.b, array.element, to_number(cx, value)));
  if ((value.kinds & kObject) != 0) cx.notes.learn(*array.note, kHoldsObjects);
  if (array.kind == Kind::Buffer) {
    cx.notes.learn(*array.note, value.kinds & ~kObject);
    cx.b.store_local(array.local, scalar_part(cx, value), index);
    if (array.tags >= 0) cx.b.store_local(array.tags, tag_of(cx, value), index);
  } else if (const auto position = tuple_position(cx, array, index)) {
    assign(cx, *array.slots[*position], value);
  } else if (array.note->has(kHoldsObjects)) {
    assign_among(cx, array, index, 0, array.length, value);
  }
}

void set_length(Context& cx, Object& array, Id length) {
  if (array.is_resizable) assign(cx, *array.slots[0], as_number(length));
}

/// A length counts on past the capacity, so that a loop which waits for it ends, and the fault is seen.
Id count_stored(Context& cx, Object& array) {
  const Id length = count_elements(cx, array);
  return cx.b.op(Op::Min, length, cx.b.number(array.length));
}

void fault_if_too_long(Context& cx, const Object& array, Id length, Span name) {
  cx.b.fault({ir::FaultSite::Cause::ArrayTooLong, cx.b.span, std::string(cx.sources.text_of(name))},
             cx.b.op(Op::Less, cx.b.number(array.length), length), length);
}

Object& create(Context& cx, const Blueprint& blueprint) {
  Note& note = cx.site(Notes::Role::Array);
  Object& array = allocate_array(cx, note, cx.flow.now(), blueprint);
  cx.flow.record(Event::Kind::Create, array.serial);
  return array;
}

bool is_handled_singly(const Object& array) {
  return array.kind == Kind::Tuple || array.length <= kShortLength;
}

/// Makes room for one more element: now, by unrolling loops in the next attempt, or else at run time.
void grow(Context& cx, Object& array) {
  const bool can_extend = !array.is_copy && array.length_formula < 0;
  if (can_extend && cx.flow.is_in_step_with(array.birth)) return extend(cx, array, 1);
  if (!can_extend || !cx.flow.unroll_since(array.birth)) cx.notes.learn(*array.note, kResizable);
}

/// Prepares a plain array of fixed length for a write at `index`, which may be at its end.
void make_room(Context& cx, Object& array, Id index) {
  const auto ends_at = [&](Id position) {
    return cx.settle(cx.b.op(Op::Equal, position, count_elements(cx, array))) == 1.0;
  };
  if (ends_at(index)) {
    grow(cx, array);
  } else if (ends_at(cx.b.number(0))) {
    cx.notes.learn(*array.note, kResizable);
  }
}

Blueprint blueprint_for(Context& cx, Id length, Element element) {
  const auto in_hand = cx.sizes.peek(length);
  if (!in_hand) return {.element = element, .is_resizable = true};
  const auto count = static_cast<int>(std::min<double>(*in_hand, kMaxBufferLength + 1));
  if (cx.b.constant_of(length)) return {.length = count, .element = element};

  // Room comes in powers of two, so that a length which keeps changing seldom needs new code.
  const auto capacity = static_cast<int>(std::bit_ceil<unsigned>(std::max(count, kResizableCapacity)));
  cx.settle(cx.b.op(Op::LessEqual, length, cx.b.number(capacity)));
  return {.length = capacity, .element = element, .length_formula = cx.sizes.remember(length)};
}

}  // namespace

Object& allocate_array(Context& cx, Note& note, Moment birth, const Blueprint& blueprint) {
  const bool is_resizable = blueprint.is_resizable || note.has(kResizable);
  const bool has_capacity = is_resizable || blueprint.length_formula >= 0;
  if (has_capacity && note.has(kHoldsObjects)) {
    cx.defer({"An array of arrays or objects needs a length that is known at compile time", cx.b.span,
              "use literals or this.constants for its length, or keep the numbers in one flat array"});
  }
  const bool suits_buffer = note.has(kIndexedLate) || blueprint.length > kShortLength;
  const bool is_buffer =
      has_capacity || blueprint.element != Element::Any || (suits_buffer && !note.has(kHoldsObjects));
  Object& array = cx.make(is_buffer ? Kind::Buffer : Kind::Tuple);
  array.note = &note;
  array.birth = birth;
  array.element = blueprint.element;
  array.is_resizable = is_resizable;
  if (!is_resizable) array.length_formula = blueprint.length_formula;
  if (is_buffer) array.local = cx.b.add_local(ir::Kind::Number);
  if (is_buffer && is_mixed(note.facts & kAnyKind)) array.tags = cx.b.add_local(ir::Kind::Number);
  if (is_resizable) add_slot(cx, array);
  extend(cx, array, is_resizable ? std::max(blueprint.length, kResizableCapacity) : blueprint.length);
  return array;
}

Value make_array(Context& cx, const Values& elements, Element element) {
  const int length = static_cast<int>(elements.size());
  Object& array = create(cx, {.length = length, .element = element});
  for (int i = 0; i < length; ++i) store(cx, array, cx.b.number(i), elements[i]);
  set_length(cx, array, cx.b.number(length));
  return as_object(array);
}

Value generate_array(Context& cx, Id length, Element element, Callback<Value(Id)> generate) {
  const Blueprint blueprint = blueprint_for(cx, length, element);
  Object& array = create(cx, blueprint);
  if (blueprint.length_formula >= 0) {
    length = cx.b.op(Op::Min, length, cx.b.number(array.length));  // later passes do not know that it fits
  } else if (blueprint.is_resizable) {
    fault_if_too_long(cx, array, length, cx.b.span);
    const Id whole = cx.b.op(Op::Trunc, length);
    length = cx.b.select(is_within(cx, whole, cx.b.number(array.length + 1)), whole, cx.b.number(0));
  }
  count_up(
      cx, [&] { return length; }, is_handled_singly(array),
      [&](Id index, Target&) { store(cx, array, index, generate(index)); });
  set_length(cx, array, length);
  return as_object(array);
}

Id count_elements(Context& cx, Object& array) {
  if (array.length_formula >= 0) return cx.sizes.recall(array.length_formula);
  return array.is_resizable ? read(cx, *array.slots[0]).id : cx.b.number(array.length);
}

Value read_element(Context& cx, Object& array, Id index, Id when) {
  cx.flow.record(Event::Kind::Read, array.serial);
  index = whole_index(cx, array, index);
  const Id inside = is_within(cx, index, count_stored(cx, array));
  if (cx.signature.check_bounds && !array.is_arguments) {
    fault_out_of_bounds(cx, cx.b.op(Op::And, when, cx.b.op(Op::Not, inside)), index);
  }
  const Id zero = cx.b.number(0);
  Value outside = as_number(zero);
  if (array.note->has(kHoldsObjects)) {
    outside = cx.null();  // 0 too, but it cannot be taken for an element
    outside.is_out_of_range = true;
  }
  if (array.is_arguments) outside = cx.undefined();
  if (array.length == 0 || cx.b.constant_of(inside) == 0.0) return outside;

  const Value element = load(cx, array, cx.b.select(inside, index, zero));
  // Only for these does it show whether the read was known to be out of range.
  if ((element.kinds == kBoolean || outside.is_out_of_range) && cx.settle(inside) == 0.0) return outside;
  if (element.kinds == kBoolean) outside = as_boolean(cx.b.boolean(false));
  return select(cx, inside, element, outside);
}

void write_element(Context& cx, Object& array, Id index, const Value& value) {
  index = whole_index(cx, array, index);
  const bool is_plain = array.element == Element::Any;
  if (is_plain && !array.is_resizable) make_room(cx, array, index);
  cx.flow.record(Event::Kind::Write, array.serial);

  if (is_plain && array.is_resizable) {
    const Id before = count_elements(cx, array);
    const Id is_at_end = cx.b.op(Op::Equal, index, before);
    const Id after = cx.b.select(is_at_end, cx.b.op(Op::Add, before, cx.b.number(1)), before);
    fault_if_too_long(cx, array, after, cx.subject);
    set_length(cx, array, after);
  }
  const Id inside = is_within(cx, index, count_stored(cx, array));
  if (is_plain || cx.signature.check_bounds) fault_out_of_bounds(cx, cx.b.op(Op::Not, inside), index);
  if (array.length > 0) cx.flow.when(inside, [&] { store(cx, array, index, value); });
}

Value pop_element(Context& cx, Object& array) {
  cx.notes.learn(*array.note, kResizable);
  if (!array.is_resizable) return cx.unknown();
  cx.flow.record(Event::Kind::Read, array.serial);
  cx.flow.record(Event::Kind::Write, array.serial);
  const Id zero = cx.b.number(0);
  const Id length = count_stored(cx, array);
  const Id last = cx.b.op(Op::Max, cx.b.op(Op::Add, length, cx.b.number(-1)), zero);
  set_length(cx, array, last);
  const Value element = hole_to_undefined(cx, load(cx, array, last));
  const Id had_one = cx.b.op(Op::Less, zero, length);
  return select(cx, had_one, element, cx.undefined());
}

void copy_elements(Context& cx, Object& to, Object& from) {
  const Element element = std::exchange(to.element, Element::Any);  // they are converted already
  const Id length = count_stored(cx, from);
  const bool unroll = !from.is_resizable && (is_handled_singly(to) || is_handled_singly(from));
  count_up(
      cx, [&] { return length; }, unroll,
      [&](Id index, Target&) { store(cx, to, index, load(cx, from, index)); });
  set_length(cx, to, length);
  to.element = element;
}

void count_up(Context& cx, Callback<Id()> count, bool unroll, Callback<void(Id, Target&)> turn) {
  Slot& counter = make_slot(cx, as_number(cx.b.number(0)));
  cx.flow.loop(cx.site(Notes::Role::Loop), unroll ? Unroll::Always : Unroll::IfNoted, [&](Target& exit) {
    cx.step();
    const Id index = read(cx, counter).id;
    cx.flow.leave_unless(cx.b.op(Op::Less, index, count()), exit);
    if (cx.flow.is_reachable()) turn(index, exit);
    if (cx.flow.is_reachable()) assign(cx, counter, as_number(cx.b.op(Op::Add, index, cx.b.number(1))));
  });
}

}  // namespace lockstep::lower
