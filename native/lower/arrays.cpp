#include "lower/arrays.h"

#include <algorithm>
#include <utility>

#include "lower/inputs.h"
#include "lower/limits.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;

/// A longer array starts out as a Buffer, and is filled or copied by a loop.
constexpr int kShortLength = 16;

/// In the order of Element.
constexpr std::array<std::string_view, 10> kConstructors = {
    "Array",      "Float64Array", "Float32Array", "Int32Array", "Uint32Array",
    "Int16Array", "Uint16Array",  "Int8Array",    "Uint8Array", "Uint8ClampedArray"};

Id clamp_to_byte(ir::Builder& b, Id value) {
  const Id zero = b.number(0);
  const Id positive = b.op(Op::Less, zero, value);  // not NaN either
  const Id clamped = b.select(positive, b.op(Op::Min, value, b.number(255)), zero);
  // Halves go to the even neighbour.
  const Id rounded = b.op(Op::Round, clamped);
  const Id excess = b.op(Op::Sub, rounded, clamped);
  const Id is_half = b.op(Op::Equal, excess, b.number(0.5));
  return b.select(is_half, b.op(Op::BitAnd, rounded, b.number(0xFE)), rounded);
}

Id convert(ir::Builder& b, Element element, Id value) {
  const auto sign_extend = [&](int bits) {
    const Id spare = b.number(32 - bits);
    return b.op(Op::Shr, b.op(Op::Shl, value, spare), spare);
  };
  switch (element) {
    case Element::Float32: return b.op(Op::Fround, value);
    case Element::Int32: return b.op(Op::BitOr, value, b.number(0));
    case Element::Uint32: return b.op(Op::ShrU, value, b.number(0));
    case Element::Int16: return sign_extend(16);
    case Element::Uint16: return b.op(Op::BitAnd, value, b.number(0xFFFF));
    case Element::Int8: return sign_extend(8);
    case Element::Uint8: return b.op(Op::BitAnd, value, b.number(0xFF));
    case Element::Uint8Clamped: return clamp_to_byte(b, value);
    default: return value;
  }
}

/// Lengthens `array` by `count` elements that hold nothing yet.
void extend(Context& cx, Object& array, int count) {
  array.length += count;
  if (array.kind == Kind::Buffer) cx.local_elements += array.tags < 0 ? count : 2 * count;
  if (array.length > kMaxArrayLength || cx.local_elements > kMaxLocalElements) {
    cx.give_up(format("Local arrays are too large: the limit is {} elements in one, and {} in all",
                      {std::to_string(kMaxArrayLength), std::to_string(kMaxLocalElements)}),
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
    for (int i = 0; i < array.length; ++i) {
      cx.flow.when(cx.b.op(Op::Equal, index, cx.b.number(i)), [&] { assign(cx, *array.slots[i], value); });
    }
  }
}

Object& create(Context& cx, int length, Element element) {
  Note& note = cx.site(Notes::Role::Array);
  Object& array = allocate_array(cx, note, cx.flow.now(), length, element);
  cx.flow.record(Event::Kind::Create, array.serial);
  return array;
}

bool is_handled_singly(const Object& array) {
  return array.kind == Kind::Tuple || array.length <= kShortLength;
}

/// Whether `array` may grow here. If unrolling loops would let it, the next attempt does.
bool prepare_to_grow(Context& cx, const Object& array) {
  if (!array.is_copy && cx.flow.is_in_step_with(array.birth)) return true;
  if (!array.is_copy && !cx.flow.has_branched_since(array.birth)) {
    for (Note* loop : cx.flow.loops_since(array.birth)) cx.notes.learn(*loop, kUnrolled);
  }
  return false;
}

}  // namespace

std::optional<Element> element_of_constructor(std::string_view name) {
  const auto found = std::find(kConstructors.begin(), kConstructors.end(), name);
  if (found == kConstructors.end()) return std::nullopt;
  return static_cast<Element>(found - kConstructors.begin());
}

Object& allocate_array(Context& cx, Note& note, Moment birth, int length, Element element) {
  const bool suits_buffer = note.has(kIndexedLate) || length > kShortLength;
  const bool is_buffer = element != Element::Any || (suits_buffer && !note.has(kHoldsObjects));
  Object& array = cx.make(is_buffer ? Kind::Buffer : Kind::Tuple);
  array.note = &note;
  array.birth = birth;
  array.element = element;
  if (is_buffer) array.local = cx.b.add_local(ir::Kind::Number);
  if (is_buffer && is_mixed(note.facts & kAnyKind)) array.tags = cx.b.add_local(ir::Kind::Number);
  extend(cx, array, length);
  return array;
}

Value make_array(Context& cx, const Values& elements, Element element) {
  Object& array = create(cx, static_cast<int>(elements.size()), element);
  for (int i = 0; i < array.length; ++i) store(cx, array, cx.b.number(i), elements[i]);
  return as_object(array);
}

Value make_filled_array(Context& cx, int length, Element element, const Value& filler) {
  return generate_array(cx, length, element, [&](Id) { return filler; });
}

Value generate_array(Context& cx, int length, Element element, Callback<Value(Id)> generate) {
  Object& array = create(cx, length, element);
  count_up(cx, cx.b.number(length), is_handled_singly(array),
           [&](Id index, Target&) { store(cx, array, index, generate(index)); });
  return as_object(array);
}

Value read_element(Context& cx, Object& array, Id index, Id when) {
  cx.flow.record(Event::Kind::Read, array.serial);
  index = cx.b.op(Op::Trunc, index);
  const Id inside = is_within(cx, index, cx.b.number(array.length));
  if (cx.signature.check_bounds && !array.is_arguments) {
    fault_out_of_bounds(cx, cx.b.op(Op::And, when, cx.b.op(Op::Not, inside)), index);
  }
  const Id zero = cx.b.number(0);
  Value outside = as_number(zero);
  if (array.note->has(kHoldsObjects)) outside = cx.null();  // 0 too, but it cannot be taken for an element
  if (array.is_arguments) outside = cx.undefined();
  if (array.length == 0 || cx.b.constant_of(inside) == 0.0) return outside;

  const Value element = load(cx, array, cx.b.select(inside, index, zero));
  if (element.kinds == kBoolean) outside = as_boolean(cx.b.boolean(false));
  return select(cx, inside, element, outside);
}

void write_element(Context& cx, Object& array, Id index, const Value& value) {
  index = cx.b.op(Op::Trunc, index);
  const bool is_plain = array.element == Element::Any;
  const bool is_at_end = array.length == 0 || cx.b.constant_of(index) == array.length;
  if (is_plain && is_at_end && prepare_to_grow(cx, array) && cx.b.constant_of(index) == array.length) {
    extend(cx, array, 1);
  }
  if (is_plain && array.length == 0) {
    cx.defer({format("{} is empty, and cannot grow here", {cx.quote(cx.subject)}), cx.b.span,
              "make the array at its full length, as in new Float32Array(16)"});
  }
  cx.flow.record(Event::Kind::Write, array.serial);
  const Id inside = is_within(cx, index, cx.b.number(array.length));
  if (is_plain || cx.signature.check_bounds) fault_out_of_bounds(cx, cx.b.op(Op::Not, inside), index);
  if (array.length > 0) cx.flow.when(inside, [&] { store(cx, array, index, value); });
}

void append_element(Context& cx, Object& array, const Value& value) {
  if (array.element == Element::Any && prepare_to_grow(cx, array)) {
    write_element(cx, array, cx.b.number(array.length), value);
  } else {
    cx.defer({format("{} cannot grow here: its length must be known at compile time", {cx.quote(cx.subject)}),
              cx.b.span, "make the array at its full length, and count its elements in a variable"});
  }
}

void copy_elements(Context& cx, Object& to, Object& from) {
  const Element element = std::exchange(to.element, Element::Any);  // they are converted already
  count_up(cx, cx.b.number(to.length), is_handled_singly(to) || is_handled_singly(from),
           [&](Id index, Target&) { store(cx, to, index, load(cx, from, index)); });
  to.element = element;
}

void count_up(Context& cx, Id count, bool unroll, Callback<void(Id, Target&)> turn) {
  Slot& counter = make_slot(cx, as_number(cx.b.number(0)));
  cx.flow.loop(cx.site(Notes::Role::Loop), unroll, [&](Target& exit) {
    cx.step();
    const Id index = read(cx, counter).id;
    cx.flow.leave_unless(cx.b.op(Op::Less, index, count), exit);
    if (cx.flow.is_reachable()) turn(index, exit);
    if (cx.flow.is_reachable()) assign(cx, counter, as_number(cx.b.op(Op::Add, index, cx.b.number(1))));
  });
}

}  // namespace lockstep::lower
