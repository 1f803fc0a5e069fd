#include "lower/homes.h"

#include "lower/arrays.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;

Form form_of(const Object& object) {
  if (object.is_local_array())
    return {Kind::Tuple, object.length, 0, object.element, {}, object.is_resizable};
  if (object.kind == Kind::Input) return {Kind::Input, static_cast<int>(object.indices.size()), object.input};
  return {object.kind, static_cast<int>(object.keys.size()), 0, Element::Any, object.keys};
}

/// An empty object of this form. For a row of an input it is a Record of the row's indices.
Object& make_copy(Context& cx, const Form& form, Note& note, Moment birth) {
  Object* copy = nullptr;
  if (form.kind == Kind::Tuple) {
    copy = &allocate_array(cx, note, birth, form);
  } else {
    copy = &cx.make(Kind::Record);
    copy->note = &note;
    copy->birth = birth;
    copy->keys = form.keys;
    for (int i = 0; i < form.length; ++i) add_slot(cx, *copy);
  }
  copy->is_copy = true;
  return *copy;
}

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

Object& home_of(Context& cx, Slot& slot, size_t index) {
  if (slot.homes.size() <= index) slot.homes.resize(index + 1);
  if (slot.homes[index] == nullptr) {
    Note& note = cx.notes.child(*slot.note, Notes::Role::Home, index + 1);
    slot.homes[index] = &make_copy(cx, slot.note->forms[index], note, slot.birth);
  }
  return *slot.homes[index];
}

Slot& form_slot(Context& cx, Slot& slot) {
  if (slot.form == nullptr) {
    Note& note = cx.notes.child(*slot.note, Notes::Role::Home, 0);
    slot.form = make_copy(cx, {Kind::Record, 1}, note, slot.birth).slots[0];
  }
  return *slot.form;
}

Value read_form(Context& cx, Slot& slot, size_t index) {
  const Form form = slot.note->forms[index];
  if (form.kind > Kind::Record) {
    cx.fail(format("{} holds a function or string that depends on a branch or loop", {cx.quote(cx.b.span)}),
            "choose it with ?:, or call each function in its own branch");
  }
  Object& home = home_of(cx, slot, index);
  if (form.kind == Kind::Input) {
    ir::Ids indices;
    for (Slot* part : home.slots) indices.push_back(read(cx, *part).id);
    Object& row = cx.make(Kind::Input);
    row.input = form.input;
    row.indices = indices;
    return as_object(row);
  }
  Note& note = cx.notes.child(cx.site(Notes::Role::Read), Notes::Role::Home, index);
  if (note.has(kNeedsSnapshot)) {
    Object& snapshot = make_copy(cx, form, note, cx.flow.now());
    copy_into(cx, snapshot, home);
    return as_object(snapshot);
  }
  Value value = as_object(home);
  value.loan = &cx.loans.emplace_back(Loan{&slot, &note, cx.flow.now()});
  return value;
}

}  // namespace

void write_home(Context& cx, Slot& slot, const Value& value) {
  const bool needs_home = slot.note->has(kReadAsObject);
  Value source = value;
  if (!needs_home) source.loan = nullptr;  // passing a reference on does not use it
  inspect(cx, source, [&](Object& object, Id when) {
    const int index = cx.notes.learn(*slot.note, form_of(object));
    if (needs_home) {
      cx.flow.when(when, [&] {
        assign(cx, form_slot(cx, slot), as_number(cx.b.number(index)));
        copy_into(cx, home_of(cx, slot, index), object);
      });
    }
    return cx.null();
  });
}

Value read_home(Context& cx, Slot& slot) {
  const size_t count = slot.note->forms.size();
  const Id form = count == 1 ? cx.b.number(0) : read(cx, form_slot(cx, slot)).id;
  if (const auto index = cx.b.constant_of(form)) return read_form(cx, slot, static_cast<size_t>(*index));
  return select_among(cx, form, 0, static_cast<int>(count),
                      [&](int index) { return read_form(cx, slot, index); });
}

}  // namespace lockstep::lower
