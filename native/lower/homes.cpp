#include "lower/homes.h"

#include "lower/arrays.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;

Blueprint blueprint_of(const Object& object) {
  if (object.is_local_array()) {
    return {.length = object.length,
            .element = object.element,
            .is_resizable = object.is_resizable,
            .length_formula = object.length_formula};
  }
  if (object.kind == Kind::Input) {
    return {.kind = Kind::Input, .length = static_cast<int>(object.indices.size()), .input = object.input};
  }
  return {.kind = object.kind, .length = static_cast<int>(object.keys.size()), .keys = object.keys};
}

/// An empty object of this blueprint. For a row of an input it is a Record of the row's indices.
Object& make_copy(Context& cx, const Blueprint& blueprint, Note& note, Moment birth) {
  Object* copy = nullptr;
  if (blueprint.kind == Kind::Tuple) {
    copy = &allocate_array(cx, note, birth, blueprint);
  } else {
    copy = &cx.make(Kind::Record);
    copy->note = &note;
    copy->birth = birth;
    copy->keys = blueprint.keys;
    for (int i = 0; i < blueprint.length; ++i) add_slot(cx, *copy);
  }
  copy->is_copy = true;
  return *copy;
}

/// Fields and elements are assigned, so an object within `source` goes into a home of its own.
void copy_into(Context& cx, Object& copy, Object& source) {
  if (&copy == &source) return;
  if (source.is_local_array()) {
    copy_elements(cx, copy, source);
  } else {
    for (size_t i = 0; i < copy.slots.size(); ++i) {
      assign(cx, *copy.slots[i],
             source.kind == Kind::Input ? as_number(source.indices[i]) : read(cx, *source.slots[i]));
    }
  }
  if (source.is_local_array() || source.kind == Kind::Record) {
    cx.flow.record(Event::Kind::Copy, copy.serial, source.serial);
  }
}

bool can_be_copied(Kind kind) {
  return kind == Kind::Tuple || kind == Kind::Buffer || kind == Kind::Input || kind == Kind::Record;
}

/// The note of `occupied` has this key, and those of the homes follow it.
constexpr size_t kOccupiedKey = 0;

/// Made on first use, but dated from the birth of `slot`, so that it outlives the present branch or loop.
Object& home_of(Context& cx, Slot& slot, size_t index) {
  if (slot.homes.size() <= index) slot.homes.resize(index + 1);
  if (slot.homes[index] == nullptr) {
    Note& note = cx.notes.child(*slot.note, Notes::Role::Home, kOccupiedKey + 1 + index);
    slot.homes[index] = &make_copy(cx, slot.note->blueprints[index], note, slot.birth);
  }
  return *slot.homes[index];
}

/// It is a field of a record so that, like a home, it dates from the birth of `slot` and not from its first
/// use.
Slot& occupied_of(Context& cx, Slot& slot) {
  if (slot.occupied == nullptr) {
    Note& note = cx.notes.child(*slot.note, Notes::Role::Home, kOccupiedKey);
    slot.occupied = make_copy(cx, {Kind::Record, 1}, note, slot.birth).slots[0];
  }
  return *slot.occupied;
}

/// An input is never written, so its indices are all there is to a row, and it needs no loan.
Value row_in(Context& cx, const Object& home, int input) {
  ir::Ids indices;
  for (Slot* part : home.slots) indices.push_back(read(cx, *part).id);
  Object& row = cx.make(Kind::Input);
  row.input = input;
  row.indices = indices;
  return as_object(row);
}

/// What `slot` holds in the cells where home `index` is the occupied one.
Value occupant(Context& cx, Slot& slot, size_t index) {
  const Blueprint blueprint = slot.note->blueprints[index];
  if (!can_be_copied(blueprint.kind)) {
    cx.fail(format("{} holds a function or string that depends on a branch or loop", {cx.quote(cx.b.span)}),
            "choose it with ?:, or call each function in its own branch");
  }
  Object& home = home_of(cx, slot, index);
  if (blueprint.kind == Kind::Input) return row_in(cx, home, blueprint.input);

  Note& this_read = cx.notes.child(cx.site(Notes::Role::Read), Notes::Role::Home, index);
  if (this_read.has(kNeedsSnapshot)) {
    Object& snapshot = make_copy(cx, blueprint, this_read, cx.flow.now());
    copy_into(cx, snapshot, home);
    return as_object(snapshot);
  }
  Value lent = as_object(home);
  lent.loan = &cx.loans.emplace_back(Loan{&slot, &this_read, cx.flow.now()});
  return lent;
}

}  // namespace

void write_home(Context& cx, Slot& slot, const Value& value) {
  const bool needs_home = slot.note->has(kReadAsObject);
  Value source = value;
  if (!needs_home) source.loan = nullptr;  // passing a reference on does not use it
  // A choice between objects is taken apart: each is copied in the cells where it was the one chosen.
  inspect(cx, source, [&](Object& object, Id when) {
    const int index = cx.notes.learn(*slot.note, blueprint_of(object));
    if (needs_home) {
      cx.flow.when(when, [&] {
        assign(cx, occupied_of(cx, slot), as_number(cx.b.number(index)));
        copy_into(cx, home_of(cx, slot, index), object);
      });
    }
    return cx.null();
  });
}

Value read_home(Context& cx, Slot& slot) {
  const size_t count = slot.note->blueprints.size();
  // A sole home is the occupied one on every path, though a branch would hide that from the builder.
  const Id occupied = count == 1 ? cx.b.number(0) : read(cx, occupied_of(cx, slot)).id;
  if (const auto index = cx.b.constant_of(occupied)) return occupant(cx, slot, static_cast<size_t>(*index));
  return select_among(cx, occupied, 0, static_cast<int>(count),
                      [&](int index) { return occupant(cx, slot, index); });
}

}  // namespace lockstep::lower
