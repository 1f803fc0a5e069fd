#include "lower/members.h"

#include <algorithm>

#include "lower/array_methods.h"
#include "lower/arrays.h"
#include "lower/builtins.h"
#include "lower/inputs.h"
#include "lower/limits.h"
#include "lower/values.h"
#include "syntax/token.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;

/// In a loop, an earlier turn may yet prove to have assigned an object, so the error is deferred.
Value not_an(Context& cx, const Value& value, std::string_view wanted) {
  if (value.kinds == 0) return value;
  if (value.is_out_of_range) {
    Value zero = as_number(cx.b.number(0));
    zero.is_out_of_range = true;  // it may be indexed again
    return zero;
  }
  if (value.complaint != nullptr) return cx.defer(*value.complaint);
  if (may_be(value, Kind::Text)) refuse_string(cx);
  return cx.defer(
      {format("{} is {}, not an {}", {cx.quote(cx.subject), noun_for(value), wanted}), cx.subject});
}

Slot* find_field(const Object& record, std::string_view key) {
  const auto found = std::find(record.keys.begin(), record.keys.end(), key);
  return found == record.keys.end() ? nullptr : record.slots[found - record.keys.begin()];
}

/// `.r .g .b .a` are elements 0 to 3.
std::optional<int> channel_of(std::string_view name) {
  const size_t channel = name.size() == 1 ? std::string_view("rgba").find(name) : std::string::npos;
  return channel == std::string::npos ? std::nullopt : std::optional(static_cast<int>(channel));
}

Value element_of(Context& cx, Object& object, Id index, Id when) {
  if (object.kind == Kind::Input) return index_input(cx, object, index, when);
  if (object.is_local_array()) return read_element(cx, object, index, when);
  return not_an(cx, as_object(object), "array");
}

Value array_property(Context& cx, Object& array, std::string_view name, Id when) {
  if (name == "length") return as_number(length_of(cx, as_object(array)));
  if (const auto channel = channel_of(name))
    return hole_to_undefined(cx, element_of(cx, array, cx.b.number(*channel), when));
  if (is_array_method(name)) return cx.make_named(Kind::Builtin, name, "Array.prototype");
  cx.fail(format("{} is an array, and its '.{}' is not supported in a kernel", {cx.quote(cx.subject), name}),
          syntax::is_one_of(name, "x y z w") ? "read a vector with [0] to [3], or with .r .g .b .a" : "");
}

Value property_of(Context& cx, Object& object, std::string_view name, Id when) {
  if (object.is_array()) return array_property(cx, object, name, when);
  if (object.kind == Kind::Text) refuse_string(cx);
  if (object.kind != Kind::Record) return builtin_property(cx, object, name);
  cx.flow.record(Event::Kind::Read, object.serial);
  if (Slot* field = find_field(object, name)) return read(cx, *field);
  return cx.missing(format("{} has no property '{}'", {cx.quote(cx.subject), name}));
}

void set_field(Context& cx, Object& record, std::string_view key, const Value& value) {
  if (find_field(record, key) == nullptr && (record.is_copy || !cx.flow.is_in_step_with(record.birth))) {
    cx.fail(format("{} cannot gain the property '{}' in a branch or loop", {cx.quote(cx.subject), key}),
            "give the object all its properties where it is made");
  }
  cx.flow.record(Event::Kind::Write, record.serial);
  define_field(cx, record, key, value);
}

void set_on(Context& cx, Object& object, const Value& key, const Value& value) {
  const Object* name = known(key, Kind::Text);
  if (object.kind == Kind::Input) {
    cx.fail(format("{} is read-only: a kernel cannot write to its arguments or constants",
                   {cx.quote(cx.subject)}),
            "return the value of one cell, or copy the row with [...row]");
  }
  if (object.kind == Kind::Record && name != nullptr) return set_field(cx, object, name->name, value);
  if (!object.is_local_array() || (name != nullptr && !channel_of(name->name))) {
    cx.fail(format("{} cannot be assigned", {cx.quote(cx.b.span)}));
  }
  write_element(cx, object, name != nullptr ? cx.b.number(*channel_of(name->name)) : to_number(cx, key),
                value);
}

}  // namespace

Value get_member(Context& cx, const Value& base, const Value& key) {
  if (const Object* name = known(key, Kind::Text)) return get_property(cx, base, name->name);
  return get_element(cx, base, to_number(cx, key));
}

Value get_property(Context& cx, const Value& base, std::string_view name) {
  if ((base.kinds & kObject) == 0)
    return not_an(cx, base, name == "length" || channel_of(name) ? "array" : "object");
  return inspect(cx, base, [&](Object& object, Id when) { return property_of(cx, object, name, when); });
}

Value get_element(Context& cx, const Value& base, Id index) {
  return hole_to_undefined(cx, get_element_or_hole(cx, base, index));
}

Value get_element_or_hole(Context& cx, const Value& base, Id index) {
  if (base.origin != nullptr) return index_past_rank(cx, *base.origin, index);
  if ((base.kinds & kObject) == 0) return not_an(cx, base, "array");
  return inspect(cx, base, [&](Object& object, Id when) { return element_of(cx, object, index, when); });
}

void set_member(Context& cx, const Value& base, const Value& key, const Value& value) {
  if ((base.kinds & kObject) == 0) {
    fault_out_of_bounds(cx, cx.b.boolean(base.is_out_of_range), cx.undefined().id);
    not_an(cx, base, "array or object that can be written");
    return;
  }
  fault_out_of_bounds(cx, cx.b.op(Op::Not, is_kind(cx, base, kObject)), cx.undefined().id);
  inspect(cx, base, [&](Object& object, Id when) {
    cx.flow.when(when, [&] { set_on(cx, object, key, value); });
    return cx.null();
  });
}

Id length_of(Context& cx, const Value& array) {
  if ((array.kinds & kObject) == 0) return not_an(cx, array, "array").id;
  const Value length = inspect(cx, array, [&](Object& object, Id) {
    if (!object.is_array()) return not_an(cx, as_object(object), "array");
    if (object.kind == Kind::Input) return as_number(input_length(cx, object));
    cx.flow.record(Event::Kind::Read, object.serial);
    return as_number(count_elements(cx, object));
  });
  return length.id;
}

Id length_where_present(Context& cx, const Value& array) {
  return length_of(cx, (array.kinds & kObject) != 0 ? object_part(array) : array);
}

std::optional<int> fixed_length(Context& cx, const Value& array) {
  const auto length = cx.settle(length_where_present(cx, array));
  return length ? std::optional(static_cast<int>(*length)) : std::nullopt;
}

int require_fixed_length(Context& cx, const Value& array) {
  const auto length = fixed_length(cx, array);
  if (length && *length <= kMaxArrayLength) return *length;
  cx.defer({format("{} needs a length that is known at compile time, and at most {}",
                   {cx.quote(cx.subject), std::to_string(kMaxArrayLength)}),
            cx.subject, "loop over its elements instead"});
  return 0;
}

Values elements_of(Context& cx, const Value& array, int first) {
  Values elements;
  const int length = require_fixed_length(cx, array);
  for (int i = first; i < length; ++i) elements.push_back(get_element(cx, array, cx.b.number(i)));
  return elements;
}

Value unpack_element(Context& cx, const Value& array, int position) {
  const Id index = cx.b.number(position);
  Id is_there = cx.b.op(Op::Less, index, length_where_present(cx, array));
  if (const auto settled = cx.settle(is_there)) is_there = cx.b.boolean(*settled != 0);
  if (cx.b.constant_of(is_there) == 0.0) return cx.undefined();
  const Value element = get_element(cx, array, index);
  return select(cx, is_there, element, cx.undefined());
}

void for_each_element(Context& cx, const Value& array, Visits visits,
                      Callback<void(const Value&, Id, Target&)> turn) {
  // Unrolled, each turn knows which object it has.
  const Object* tuple = known(array, Kind::Tuple);
  const bool unroll = tuple != nullptr && tuple->note->has(kHoldsObjects);
  const Span subject = cx.subject;
  const Id first_length = length_of(cx, array);
  const auto count = [&] {
    const Id length = length_of(cx, array);
    return visits == Visits::AlsoAppended ? length : cx.b.op(Op::Min, length, first_length);
  };
  count_up(cx, count, unroll, [&](Id index, Target& exit) {
    cx.subject = subject;
    const Value element = get_element_or_hole(cx, array, index);
    const bool may_skip = visits == Visits::NoHoles && (element.kinds & kHole) != 0;
    cx.flow.when(may_skip ? cx.b.op(Op::Not, is_kind(cx, element, kHole)) : cx.b.boolean(true),
                 [&] { turn(hole_to_undefined(cx, element), index, exit); });
  });
}

Object& make_record(Context& cx) {
  Object& record = cx.make(Kind::Record);
  record.note = &cx.site(Notes::Role::Array);
  cx.flow.record(Event::Kind::Create, record.serial);
  return record;
}

void define_field(Context& cx, Object& record, std::string_view key, const Value& value) {
  Slot* field = find_field(record, key);
  if (field == nullptr) {
    if (record.keys.size() == kMaxArrayLength)
      cx.give_up("This object has too many properties", "use an array");
    record.keys.push_back(key);
    field = &add_slot(cx, record);
  }
  assign(cx, *field, value);
}

}  // namespace lockstep::lower
