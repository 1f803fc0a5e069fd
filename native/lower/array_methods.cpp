#include "lower/array_methods.h"

#include "lower/arrays.h"
#include "lower/builtins.h"
#include "lower/calls.h"
#include "lower/inputs.h"
#include "lower/members.h"
#include "lower/sort.h"
#include "lower/values.h"
#include "syntax/token.h"

namespace lockstep::lower {
namespace {

using Cause = ir::FaultSite::Cause;
using Kind = Object::Kind;

Element element_of(Context& cx, const Object& array) {
  return array.kind == Kind::Input ? input_element(cx, array) : array.element;
}

/// What an array made from this one converts its elements to.
Element element_of(Context& cx, const Value& array) {
  if ((array.kinds & kObject) == 0) return Element::Any;
  std::optional<Element> shared;
  inspect(cx, array, [&](Object& object, Id) {
    const Element element = element_of(cx, object);
    if (shared && shared != element) {
      cx.defer({format("{} must be the same type of array in every cell", {cx.quote(cx.subject)}), cx.subject,
                "copy it with Array.from"});
    }
    shared = element;
    return cx.null();
  });
  return shared.value_or(Element::Any);
}

/// Where `condition` is known to hold the kernel is refused with `message`; elsewhere it is a fault.
void refuse_if(Context& cx, Id condition, Cause cause, Id detail, const std::string& message) {
  const auto holds = cx.settle(condition);
  if (!holds) {
    const Span subject = cause == Cause::BadLength ? cx.b.span : cx.subject;
    cx.b.fault({cause, cx.b.span, std::string(cx.sources.text_of(subject))}, condition, detail);
  } else if (*holds != 0) {
    cx.defer({message, cx.b.span, "", cause == Cause::BadLength});
  }
}

/// JavaScript's ToIntegerOrInfinity.
Id to_whole(Context& cx, const Value& value) {
  const Id number = to_number(cx, value);
  const Id is_nan = cx.b.op(Op::IsNan, number);
  const Id whole = cx.b.op(Op::Trunc, number);
  return cx.b.select(is_nan, cx.b.number(0), whole);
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

Value element_at(Context& cx, const Value& array, const Value& position) {
  ir::Builder& b = cx.b;
  const Id whole = to_whole(cx, position);
  const Id from_end = b.op(Op::Add, whole, length_where_present(cx, array));
  const Id index = b.select(b.op(Op::Less, whole, b.number(0)), from_end, whole);
  const Id is_there = is_within(cx, index, length_where_present(cx, array));
  const auto settled = cx.settle(is_there);
  return choose(
      cx, settled ? b.boolean(*settled != 0) : is_there, [&] { return get_element(cx, array, index); },
      [&] { return cx.undefined(); });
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
  return generate_array(cx, range.count, element_of(cx, array), [&](Id i) {
    return get_element_or_hole(cx, array, cx.b.op(Op::Add, range.start, i));
  });
}

/// `Array.from(source, mapper)`. The source may be just `{ length }`.
Value array_from(Context& cx, Element element, const Value& source, const Value& mapper) {
  const bool is_bare = known(source, Kind::Record) != nullptr;
  const Id length =
      is_bare ? to_whole(cx, get_property(cx, source, "length")) : length_where_present(cx, source);
  return generate_array(cx, is_bare ? cx.b.op(Op::Max, length, cx.b.number(0)) : length, element,
                        [&](Id index) {
                          const Value item = is_bare ? cx.undefined() : get_element(cx, source, index);
                          return mapper.kinds == kUndefined
                                     ? item
                                     : call(cx, mapper, cx.undefined(), {item, as_number(index), source});
                        });
}

Value map(Context& cx, const Value& array, const Values& arguments) {
  const Element element = element_of(cx, array);
  return generate_array(cx, length_where_present(cx, array), element, [&](Id index) {
    const Value item = get_element_or_hole(cx, array, index);
    const auto mapped = [&] {
      const Values passed = {hole_to_undefined(cx, item), as_number(index), array};
      return call(cx, argument_at(cx, arguments, 0), argument_at(cx, arguments, 1), passed);
    };
    if ((item.kinds & kHole) == 0) return mapped();
    return choose(
        cx, is_kind(cx, item, kHole), [&] { return cx.hole(); }, mapped);
  });
}

void refuse_empty_reduce(Context& cx, Id is_empty) {
  refuse_if(cx, is_empty, Cause::EmptyReduce, cx.b.number(0),
            format("{} is empty, so 'reduce' needs a value to start from", {cx.quote(cx.subject)}));
}

/// A Bool. Each array that `array` may be is settled on its own, so that a choice among them needs no check.
Id is_empty(Context& cx, const Value& array) {
  if ((array.kinds & kObject) == 0) return cx.b.boolean(false);
  const Value answer = inspect(cx, object_part(array), [&](Object& object, Id) {
    const Id length = length_of(cx, as_object(object));
    const Id has_none = cx.b.op(Op::Equal, length, cx.b.number(0));
    const auto settled = cx.settle(has_none);
    return as_boolean(settled ? cx.b.boolean(*settled != 0) : has_none);
  });
  return answer.id;
}

Value reduce(Context& cx, const Value& array, const Values& arguments) {
  const bool has_seed = arguments.size() > 1;
  const Span subject = cx.subject;
  const Id zero = cx.b.number(0);
  if (!has_seed) refuse_empty_reduce(cx, is_empty(cx, array));
  const Value first = has_seed ? arguments[1] : get_element_or_hole(cx, array, zero);
  Slot& total = make_slot(cx, hole_to_undefined(cx, first));

  // After a leading hole, the total starts at whichever element is visited first.
  const bool may_lead_with_hole = (first.kinds & kHole) != 0;
  Slot& started = make_slot(cx, as_boolean(cx.b.boolean(false)));
  for_each_element(cx, array, Visits::NoHoles, [&](const Value& item, Id index, Target&) {
    const auto add = [&] {
      const Values passed = {read(cx, total), item, as_number(index), array};
      assign(cx, total, call(cx, argument_at(cx, arguments, 0), cx.undefined(), passed));
    };
    if (!may_lead_with_hole)
      return cx.flow.when(has_seed ? cx.b.boolean(true) : cx.b.op(Op::Less, zero, index), add);
    cx.flow.branch(to_boolean(cx, read(cx, started)), add, [&] { assign(cx, total, item); });
    assign(cx, started, as_boolean(cx.b.boolean(true)));
  });
  cx.subject = subject;
  if (may_lead_with_hole) refuse_empty_reduce(cx, cx.b.op(Op::Not, to_boolean(cx, read(cx, started))));
  return read(cx, total);
}

/// The methods that stop at the first element to pass a test. `forEach` is one whose test never passes.
Value search(Context& cx, std::string_view name, const Value& array, const Values& arguments) {
  const Value operand = argument_at(cx, arguments, 0);
  const bool by_value = name == "includes" || name == "indexOf";
  if (by_value && arguments.size() > 1) cx.fail(format("'{}' takes one argument in a kernel", {name}));
  Slot& found = make_slot(cx, as_number(cx.b.number(-1)));
  // A hole equals nothing but undefined, so a search for anything else need not look out for them.
  const bool skips_holes =
      name == "indexOf" ? (operand.kinds & kUndefined) != 0 : !by_value && name != "findIndex";
  const Visits visits = skips_holes ? Visits::NoHoles : Visits::EveryIndex;
  for_each_element(cx, array, visits, [&](const Value& item, Id index, Target& exit) {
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

Id check_length(Context& cx, Id length) {
  ir::Builder& b = cx.b;
  const Id zero = b.number(0);
  const Id is_whole = b.op(Op::Equal, b.op(Op::Trunc, length), length);
  const Id is_bad = b.op(Op::Not, b.op(Op::And, is_whole, b.op(Op::LessEqual, zero, length)));
  refuse_if(cx, is_bad, Cause::BadLength, length,
            "The length of a local array must be whole, and not negative");
  return cx.sizes.peek(is_bad) == 1.0 ? zero : length;
}

Value construct_array(Context& cx, Element element, const Values& arguments) {
  const Value first = argument_at(cx, arguments, 0);
  if (element != Element::Any) {
    if ((first.kinds & kObject) != 0) return array_from(cx, element, first, cx.undefined());
    return generate_array(cx, check_length(cx, to_whole(cx, first)), element, [&](Id) { return cx.null(); });
  }
  const bool may_be_number = first.kinds == 0 || (first.kinds & kNumber) != 0 || first.complaint != nullptr;
  if (arguments.size() != 1 || (first.kinds & kObject) != 0 || !may_be_number)
    return make_array(cx, arguments);
  return generate_array(cx, check_length(cx, to_number(cx, first)), element, [&](Id) { return cx.hole(); });
}

Value call_array_static(Context& cx, Element element, std::string_view name, const Values& arguments) {
  const Value first = argument_at(cx, arguments, 0);
  if (name == "of") return make_array(cx, arguments, element);
  if (name == "from") return array_from(cx, element, first, argument_at(cx, arguments, 1));
  if ((first.kinds & kObject) == 0) return as_boolean(cx.b.boolean(false));
  const Value answer = inspect(cx, first, [&](Object& object, Id) {
    return as_boolean(cx.b.boolean(object.is_array() && element_of(cx, object) == Element::Any));
  });
  return as_boolean(to_boolean(cx, answer));
}

bool is_array_method(std::string_view name) {
  return syntax::is_one_of(
      name, "at every fill findIndex forEach includes indexOf map pop push reduce slice some sort toSorted");
}

Value call_array_method(Context& cx, std::string_view name, const Value& array, const Values& arguments) {
  if (name == "at") return element_at(cx, array, argument_at(cx, arguments, 0));
  if (name == "sort" || name == "toSorted") {
    const Value sorted = name == "sort" ? array : slice(cx, array, {});
    sort(cx, sorted, element_of(cx, sorted), argument_at(cx, arguments, 0));
    return sorted;
  }
  if (name == "fill") return fill(cx, array, arguments);
  if (name == "map") return map(cx, array, arguments);
  if (name == "pop" || name == "push") return resize(cx, name == "pop", array, arguments);
  if (name == "reduce") return reduce(cx, array, arguments);
  if (name == "slice") return slice(cx, array, arguments);
  return search(cx, name, array, arguments);
}

}  // namespace lockstep::lower
