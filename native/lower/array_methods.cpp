#include "lower/array_methods.h"

#include "lower/arrays.h"
#include "lower/builtins.h"
#include "lower/calls.h"
#include "lower/members.h"
#include "lower/values.h"
#include "syntax/token.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;

/// What an array made from this one converts its elements to.
Element element_of(const Value& array) {
  return array.kinds == kObject ? array.object->element : Element::Any;
}

/// A position as `slice` and `fill` take it: counted from the end if negative, and clamped.
Id position(Context& cx, const Value& given, Id fallback, Id length) {
  if (given.kinds == kUndefined) return fallback;
  ir::Builder& b = cx.b;
  const Id zero = b.number(0);
  const Id whole = b.op(Op::Trunc, to_number(cx, given));
  const Id from_end = b.op(Op::Max, b.op(Op::Add, whole, length), zero);
  const Id from_start = b.op(Op::Min, whole, length);
  const Id unless_negative = b.select(b.op(Op::Less, zero, whole), from_start, zero);
  return b.select(b.op(Op::Less, whole, zero), from_end, unless_negative);
}

struct Range {
  Id start;
  Id count;
};

Range range_of(Context& cx, const Value& array, const Values& arguments, size_t first) {
  const Id length = length_of(cx, array);
  const Id zero = cx.b.number(0);
  const Id start = position(cx, argument_at(cx, arguments, first), zero, length);
  const Id end = position(cx, argument_at(cx, arguments, first + 1), length, length);
  return {start, cx.b.op(Op::Max, cx.b.op(Op::Sub, end, start), zero)};
}

Value fill(Context& cx, const Value& array, const Values& arguments) {
  const Range range = range_of(cx, array, arguments, 1);
  const Value filler = argument_at(cx, arguments, 0);
  const bool unroll = known(array, Kind::Tuple) != nullptr && cx.b.constant_of(range.count);
  count_up(
      cx, [&] { return range.count; }, unroll,
      [&](Id i, Target&) { set_member(cx, array, as_number(cx.b.op(Op::Add, range.start, i)), filler); });
  return array;
}

Value slice(Context& cx, const Value& array, const Values& arguments) {
  const Range range = range_of(cx, (array.kinds & kObject) != 0 ? object_part(array) : array, arguments, 0);
  return generate_array(cx, range.count, element_of(array),
                        [&](Id i) { return get_element(cx, array, cx.b.op(Op::Add, range.start, i)); });
}

/// `Array.from(source, mapper)`. The source may be just `{ length }`.
Value map(Context& cx, Element element, const Value& source, const Value& mapper) {
  const bool is_bare = known(source, Kind::Record) != nullptr;
  const Id length = is_bare ? to_number(cx, get_property(cx, source, "length"))
                            : length_of(cx, (source.kinds & kObject) != 0 ? object_part(source) : source);
  return generate_array(cx, length, element, [&](Id index) {
    const Value item = is_bare ? cx.undefined() : get_element(cx, source, index);
    return mapper.kinds == kUndefined ? item
                                      : call(cx, mapper, cx.undefined(), {item, as_number(index), source});
  });
}

Value reduce(Context& cx, const Value& array, const Values& arguments) {
  const bool has_seed = arguments.size() > 1;
  const Id zero = cx.b.number(0);
  Slot& total = make_slot(cx, has_seed ? arguments[1] : get_element(cx, array, zero));
  for_each_element(cx, array, Appended::Ignored, [&](const Value& item, Id index, Target&) {
    cx.flow.when(has_seed ? cx.b.boolean(true) : cx.b.op(Op::Less, zero, index), [&] {
      const Values passed = {read(cx, total), item, as_number(index), array};
      assign(cx, total, call(cx, argument_at(cx, arguments, 0), cx.undefined(), passed));
    });
  });
  return read(cx, total);
}

/// The methods that stop at the first element to pass a test. `forEach` is one whose test never passes.
Value search(Context& cx, std::string_view name, const Value& array, const Values& arguments) {
  const Value operand = argument_at(cx, arguments, 0);
  const bool by_value = name == "includes" || name == "indexOf";
  if (by_value && arguments.size() > 1) cx.fail(format("'{}' takes one argument in a kernel", {name}));
  Slot& found = make_slot(cx, as_number(cx.b.number(-1)));
  for_each_element(cx, array, Appended::Ignored, [&](const Value& item, Id index, Target& exit) {
    const Value verdict =
        by_value ? as_boolean(equals(cx, item, operand, true))
                 : call(cx, operand, argument_at(cx, arguments, 1), {item, as_number(index), array});
    if (name == "forEach") return;
    Id passes = to_boolean(cx, verdict);
    if (name == "every") passes = cx.b.op(Op::Not, passes);
    if (name == "includes") {  // which finds NaN too
      const Id seeks_nan = cx.b.op(Op::Not, equals(cx, operand, operand, true));
      passes = cx.b.select(seeks_nan, cx.b.op(Op::Not, equals(cx, item, item, true)), passes);
    }
    cx.flow.when(passes, [&] {
      assign(cx, found, as_number(index));
      cx.flow.jump(exit);
    });
  });
  if (name == "forEach") return cx.undefined();
  const Value index = read(cx, found);
  if (name == "indexOf" || name == "findIndex") return index;
  const Id none = cx.b.op(Op::Less, index.id, cx.b.number(0));
  return as_boolean(name == "every" ? none : cx.b.op(Op::Not, none));
}

/// `push` and `pop`.
Value resize(Context& cx, bool pops, const Value& array, const Values& arguments) {
  if ((array.kinds & kObject) == 0) return as_number(length_of(cx, array));  // which reports it
  return inspect(cx, array, [&](Object& object, Id when) {
    if (!object.is_local_array() || object.element != Element::Any) {
      cx.fail(format("{} cannot change its length: only a plain local array can", {cx.quote(cx.subject)}));
    }
    const auto change = [&] {
      if (pops) return pop_element(cx, object);
      for (const Value& item : arguments) write_element(cx, object, count_elements(cx, object), item);
      return as_number(count_elements(cx, object));
    };
    return choose(cx, when, change, [&] { return cx.null(); });
  });
}

}  // namespace

Value construct_array(Context& cx, Element element, const Values& arguments) {
  const bool is_plain = element == Element::Any;
  const Value first = argument_at(cx, arguments, 0);
  const bool is_length = (first.kinds & kObject) == 0;
  if (arguments.empty() || (is_plain && (arguments.size() > 1 || !is_length)))
    return make_array(cx, arguments, element);
  if (!is_length) return map(cx, element, first, cx.undefined());
  return generate_array(cx, to_number(cx, first), element,
                        [&](Id) { return is_plain ? cx.undefined() : cx.null(); });
}

Value call_array_static(Context& cx, Element element, std::string_view name, const Values& arguments) {
  const Value first = argument_at(cx, arguments, 0);
  if (name == "of") return make_array(cx, arguments, element);
  if (name == "from") return map(cx, element, first, argument_at(cx, arguments, 1));
  if ((first.kinds & kObject) == 0) return as_boolean(cx.b.boolean(false));
  const Value answer = inspect(cx, first, [&](Object& object, Id) {
    return as_boolean(cx.b.boolean(object.is_array() && object.element == Element::Any));
  });
  return as_boolean(to_boolean(cx, answer));
}

bool is_array_method(std::string_view name) {
  return syntax::is_one_of(name,
                           "every fill findIndex forEach includes indexOf map pop push reduce slice some");
}

Value call_array_method(Context& cx, std::string_view name, const Value& array, const Values& arguments) {
  if (name == "fill") return fill(cx, array, arguments);
  if (name == "map") return map(cx, element_of(array), array, argument_at(cx, arguments, 0));
  if (name == "pop" || name == "push") return resize(cx, name == "pop", array, arguments);
  if (name == "reduce") return reduce(cx, array, arguments);
  if (name == "slice") return slice(cx, array, arguments);
  return search(cx, name, array, arguments);
}

}  // namespace lockstep::lower
