#include "lower/values.h"

#include <algorithm>

#include "lower/inputs.h"
#include "lower/limits.h"
#include "syntax/token.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;

Value inspect_when(Context& cx, const Value& value, Id when, Inspector inspector) {
  cx.step();
  check_loan(cx, value);
  Object& object = *value.object;
  if (object.kind != Kind::Choice) return inspector(object, when);
  const Id otherwise = cx.b.op(Op::Not, object.condition);
  const Value first =
      inspect_when(cx, object.options[0], cx.b.op(Op::And, when, object.condition), inspector);
  const Value second = inspect_when(cx, object.options[1], cx.b.op(Op::And, when, otherwise), inspector);
  return select(cx, object.condition, first, second);
}

Id both_are(Context& cx, const Value& a, const Value& b, Kinds kinds) {
  const Id first = is_kind(cx, a, kinds);
  return cx.b.op(Op::And, first, is_kind(cx, b, kinds));
}

bool is_same(const Context& cx, const Object& a, const Object& b) {
  if (&a == &b) return true;
  if (a.kind != b.kind && !(a.is_array() && b.is_array())) return false;
  if (a.kind == Kind::Text || a.kind == Kind::Builtin) return a.name == b.name && a.owner == b.owner;
  if (a.kind == Kind::Function) return a.node == b.node && a.scope == b.scope;
  if (a.is_copy || b.is_copy || a.kind == Kind::Input || b.kind == Kind::Input) {
    cx.fail("These arrays or objects cannot be compared by identity",
            "compare their elements, or their indices");
  }
  return false;
}

Id are_same_object(Context& cx, const Value& a, const Value& b) {
  const Value same = inspect(cx, a, [&](Object& first, Id) {
    return inspect(cx, b,
                   [&](Object& second, Id) { return as_boolean(cx.b.boolean(is_same(cx, first, second))); });
  });
  return to_boolean(cx, same);
}

/// Beside a number, a row of a matrix is read flat, and `==` converts any object.
Value comparable(Context& cx, const Value& value, const Value& other, bool strict) {
  const bool beside_number = (other.kinds & kObject) == 0 && (other.kinds & (kNumber | kBoolean)) != 0;
  const bool converts = strict ? may_be(value, Kind::Input) : (value.kinds & kObject) != 0;
  return beside_number && converts ? as_number(to_number(cx, value)) : value;
}

}  // namespace

Id is_kind(Context& cx, const Value& value, Kinds kinds) {
  if (value.kinds == 0) return to_boolean(cx, value);
  if ((value.kinds & ~kinds) == 0) return cx.b.boolean(true);
  Id result = cx.b.boolean(false);
  for (Kinds kind = 1; kind <= kHole; kind <<= 1) {
    if ((value.kinds & kinds & kind) == 0) continue;
    result = cx.b.op(Op::Or, result, cx.b.op(Op::Equal, value.tag, cx.b.number(kind)));
  }
  return result;
}

Id tag_of(Context& cx, const Value& value) {
  return is_mixed(value.kinds) ? value.tag : cx.b.number(value.kinds);
}

Value hole_to_undefined(Context& cx, Value value) {
  if ((value.kinds & kHole) == 0) return value;
  if ((value.kinds & ~(kHole | kUndefined)) == 0) return cx.undefined();
  const Id is_hole = is_kind(cx, value, kHole);
  value.tag = cx.b.select(is_hole, cx.b.number(kUndefined), value.tag);
  value.kinds = (value.kinds & ~kHole) | kUndefined;
  return value;
}

Id scalar_part(Context& cx, const Value& value) {
  if (value.kinds == kObject) return cx.b.number(0);
  if (value.kinds != kBoolean) return value.id;
  const Id one = cx.b.number(1);
  return cx.b.select(value.id, one, cx.b.number(0));
}

Id to_number(Context& cx, const Value& value) {
  if (value.complaint != nullptr) return cx.defer(*value.complaint).id;
  if ((value.kinds & kObject) == 0) return scalar_part(cx, value);
  const Id converted =
      inspect(cx, value, [&](Object& object, Id when) {
        if (object.kind == Kind::Text) refuse_string(cx);
        if (object.kind == Kind::Input && !object.indices.empty()) return read_flat(cx, object, when);
        cx.fail(format("{} is {}, not a number", {cx.quote(cx.b.span), noun_for(as_object(object))}),
                object.is_array() ? "read one element, as in [0]" : "");
      }).id;
  const Id is_object = is_kind(cx, value, kObject);
  return cx.b.select(is_object, converted, scalar_part(cx, value));
}

Id to_boolean(Context& cx, const Value& value) {
  if (value.kinds == kBoolean) return value.id;
  Id truth = cx.b.boolean(false);
  if ((value.kinds & (kNumber | kBoolean)) != 0 || value.kinds == 0) {
    // NaN is neither below nor above zero.
    const Id zero = cx.b.number(0);
    const Id negative = cx.b.op(Op::Less, value.id, zero);
    truth = cx.b.op(Op::Or, negative, cx.b.op(Op::Less, zero, value.id));
  }
  if ((value.kinds & kObject) == 0) return truth;
  const Value exists = inspect(cx, value, [&](Object& object, Id) {
    if (object.kind == Kind::Input) return as_boolean(row_exists(cx, object));
    return as_boolean(cx.b.boolean(object.kind != Kind::Text || !object.name.empty()));
  });
  return cx.b.op(Op::Or, truth, to_boolean(cx, exists));
}

Id equals(Context& cx, Value a, Value b, bool strict) {
  if (a.kinds == 0 || b.kinds == 0) return to_boolean(cx, cx.unknown());
  if (a.kinds == kBoolean && b.kinds == kBoolean) return cx.b.op(Op::Equal, a.id, b.id);
  a = comparable(cx, a, b, strict);
  b = comparable(cx, b, a, strict);

  Id result = cx.b.boolean(false);
  const auto also_among = [&](Kinds kinds) {
    if ((a.kinds & kinds) == 0 || (b.kinds & kinds) == 0) return;
    Id same = cx.b.boolean(true);
    if (kinds == kObject) {
      same = are_same_object(cx, a, b);
    } else if ((kinds & kNullish) == 0) {
      const Id left = scalar_part(cx, a);
      same = cx.b.op(Op::Equal, left, scalar_part(cx, b));
      kinds |= kUndefined;  // which is NaN here and equals nothing, so no tag need rule it out
    }
    result = cx.b.op(Op::Or, result, cx.b.op(Op::And, both_are(cx, a, b, kinds), same));
  };
  if (strict) {
    for (Kinds kind = 1; kind < kObject; kind <<= 1) also_among(kind);
  } else {
    also_among(kNullish);
    also_among(kNumber | kBoolean);
  }
  also_among(kObject);
  return result;
}

Value type_of(Context& cx, const Value& value) {
  Value result = cx.make_named(Kind::Text, "object");
  if ((value.kinds & kObject) != 0) {
    const Value name = inspect(cx, object_part(value), [&](Object& object, Id) {
      if (object.kind == Kind::Text) return cx.make_named(Kind::Text, "string");
      return noun_for(as_object(object)) == "a function" ? cx.make_named(Kind::Text, "function") : result;
    });
    result = select(cx, is_kind(cx, value, kObject), name, result);
  }
  const auto name_kind = [&](Kinds kind, std::string_view name) {
    const Id matches = is_kind(cx, value, kind);
    result = select(cx, matches, cx.make_named(Kind::Text, name), result);
  };
  name_kind(kUndefined, "undefined");
  name_kind(kBoolean, "boolean");
  name_kind(kNumber, "number");
  return result;
}

void select_object(Context& cx, Id condition, const Value& a, const Value& b, Value& result) {
  const Value& only = (a.kinds & kObject) != 0 ? a : b;
  result.object = only.object;
  result.loan = only.loan;
  if ((a.kinds & b.kinds & kObject) == 0 || (a.object == b.object && a.loan == b.loan)) return;
  Object& choice = cx.make(Kind::Choice);
  choice.condition = condition;
  choice.options = {object_part(a), object_part(b)};
  choice.leaves = a.object->leaves + b.object->leaves;
  choice.height = 1 + std::max(a.object->height, b.object->height);
  if (choice.leaves > kMaxArrayLength || choice.height > kMaxNesting) {
    cx.give_up(format("{} may be any of too many arrays or objects", {cx.quote(cx.b.span)}),
               "keep the numbers in one flat array");
  }
  result.object = &choice;
  result.loan = nullptr;
}

Value select(Context& cx, Id condition, const Value& a, const Value& b) {
  if (const auto constant = cx.b.constant_of(condition)) return *constant != 0 ? a : b;
  Value result{a.kinds | b.kinds};
  const auto select_part = [&](Id (*part)(Context&, const Value&)) {
    const Id first = part(cx, a);
    return cx.b.select(condition, first, part(cx, b));
  };
  if (result.kinds != kObject) result.id = select_part(result.kinds == kBoolean ? to_boolean : scalar_part);
  if (is_mixed(result.kinds)) result.tag = select_part(tag_of);
  select_object(cx, condition, a, b, result);
  return result;
}

Value select_among(Context& cx, Id index, int first, int end, Callback<Value(int)> option) {
  if (end - first == 1) return option(first);
  const int middle = (first + end) / 2;
  const Value low = select_among(cx, index, first, middle, option);
  const Value high = select_among(cx, index, middle, end, option);
  return select(cx, cx.b.op(Op::Less, index, cx.b.number(middle)), low, high);
}

Value inspect(Context& cx, const Value& value, Inspector inspector) {
  const Id is_object = is_kind(cx, value, kObject);
  const Value answer = inspect_when(cx, value, is_object, inspector);
  const bool is_scalar = answer.kinds != 0 && (answer.kinds & kObject) == 0;
  return select(cx, is_object, answer, is_scalar ? as_number(cx.b.number(0)) : cx.null());
}

bool may_be(const Value& value, Kind kind) {
  if ((value.kinds & kObject) == 0) return false;
  const Object& object = *value.object;
  if (object.kind != Kind::Choice) return object.kind == kind;
  return may_be(object.options[0], kind) || may_be(object.options[1], kind);
}

std::string_view noun_for(const Value& value) {
  if ((value.kinds & kObject) == 0) {
    if ((value.kinds & kNumber) != 0) return "a number";
    if ((value.kinds & kBoolean) != 0) return "a boolean";
    return value.kinds == kNull ? "null" : "undefined";
  }
  const Object& object = *value.object;
  switch (object.kind) {
    case Kind::Choice: return noun_for(object.options[0]);
    case Kind::Text: return "a string";
    case Kind::Function: return "a function";
    case Kind::Builtin:
      return syntax::is_one_of(object.name, "Math this thread output constants") ? "an object" : "a function";
    default: return object.is_array() ? "an array" : "an object";
  }
}

void refuse_string(const Context& cx) {
  cx.fail("Strings are not supported in a kernel", "pass character codes in a Uint8Array or Uint16Array");
}

}  // namespace lockstep::lower
