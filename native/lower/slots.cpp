#include "lower/slots.h"

#include "lower/context.h"
#include "lower/homes.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

Slot& make_slot(Context& cx, Note& note, Moment birth) {
  cx.step();
  return cx.slots.emplace_back(Slot{&note, birth, {{{}, birth}}});
}

/// The last definition that is sure to have run.
Slot::Definition& dominating(const Context& cx, Slot& slot) {
  auto& definitions = slot.definitions;
  while (definitions.size() > 1 && !cx.flow.dominates(definitions.back().moment)) {
    const Slot::Definition& closed = definitions.back();
    definitions[definitions.size() - 2].since |=
        kAssigned | closed.value.kinds | closed.before | closed.since;
    definitions.pop_back();
  }
  return definitions.back();
}

Note& note_in_loop(Context& cx, const Slot& slot, const Note& loop) {
  return cx.notes.child(*slot.note, Notes::Role::Loop, loop.id);
}

/// What earlier turns of the loops that began after `moment` may have assigned.
unsigned assigned_in_loops(Context& cx, const Slot& slot, Moment moment) {
  unsigned facts = 0;
  for (const Note* loop : cx.flow.loops_since(moment)) facts |= note_in_loop(cx, slot, *loop).facts;
  return facts;
}

int local_of(Context& cx, int& local, ir::Kind kind) {
  if (local < 0) local = cx.b.add_local(kind);
  return local;
}

Id load(Context& cx, Slot& slot, Fact use, int& local) {
  cx.notes.learn(*slot.note, use);
  return cx.b.load_local(local_of(cx, local, use == kReadAsBool ? ir::Kind::Bool : ir::Kind::Number));
}

/// The kinds that a read may find, and kAssigned if that depends on the path taken.
unsigned reaching(Context& cx, Slot& slot) {
  const Slot::Definition& definition = dominating(cx, slot);
  const Kinds kinds = definition.value.kinds;
  return (kinds == 0 ? kAssigned : kinds) | definition.since | assigned_in_loops(cx, slot, definition.moment);
}

Value load_scalar_part(Context& cx, Slot& slot, Kinds kinds) {
  Value value{kinds};
  if (kinds == kBoolean) {
    value.id = load(cx, slot, kReadAsBool, slot.bool_local);
  } else if (kinds != kObject) {
    value.id = load(cx, slot, kReadAsNumber, slot.number_local);
  }
  if (is_mixed(kinds)) value.tag = load(cx, slot, kReadAsTag, slot.tag_local);
  return value;
}

void store_scalar_part(Context& cx, Slot& slot, const Value& value) {
  if (slot.note->has(kReadAsBool) && value.kinds == kBoolean) {
    cx.b.store_local(local_of(cx, slot.bool_local, ir::Kind::Bool), value.id);
  }
  if (slot.note->has(kReadAsNumber)) {
    cx.b.store_local(local_of(cx, slot.number_local, ir::Kind::Number), scalar_part(cx, value));
  }
  if (slot.note->has(kReadAsTag)) {
    cx.b.store_local(local_of(cx, slot.tag_local, ir::Kind::Number), tag_of(cx, value));
  }
}

bool outlives_branch(const Context& cx, const Value& value) {
  return (value.kinds & kObject) == 0 || cx.flow.dominates(value.object->birth);
}

}  // namespace

Slot& make_slot(Context& cx) { return make_slot(cx, cx.site(Notes::Role::Slot), cx.flow.now()); }

Slot& make_slot(Context& cx, const Value& first) {
  Slot& slot = make_slot(cx);
  assign(cx, slot, first);
  return slot;
}

Slot& add_slot(Context& cx, Object& owner) {
  Note& note = cx.notes.child(*owner.note, Notes::Role::Part, owner.slots.size());
  return *owner.slots.emplace_back(&make_slot(cx, note, owner.birth));
}

Value read(Context& cx, Slot& slot) {
  const unsigned facts = reaching(cx, slot);
  if ((facts & kAssigned) == 0) return slot.definitions.back().value;
  Value value = load_scalar_part(cx, slot, facts & kAnyKind);
  if ((facts & kObject) != 0) {
    cx.notes.learn(*slot.note, kReadAsObject);
    const Value home = read_home(cx, slot);
    value.object = home.object;
    value.loan = home.loan;
  }
  return value;
}

void assign(Context& cx, Slot& slot, const Value& value) {
  store_scalar_part(cx, slot, value);
  const bool has_object = (value.kinds & kObject) != 0;
  if (has_object) write_home(cx, slot, value);
  for (const Note* loop : cx.flow.loops_since(slot.birth)) {
    cx.notes.learn(note_in_loop(cx, slot, *loop), kAssigned | value.kinds);
  }

  // Once an object is copied, later writes must go to the copy, so reads must not see the original.
  Slot::Definition next{value, cx.flow.now(), 0,
                        has_object && slot.note->has(kReadAsObject) ? kAssigned : 0U};
  slot.last_assigned = next.moment.time;
  Slot::Definition& last = dominating(cx, slot);
  if (last.moment.depth == next.moment.depth) {
    next.before = last.value.kinds | last.before | last.since;
    last = next;
  } else {
    slot.definitions.push_back(next);
  }
}

void check_loan(Context& cx, const Value& value) {
  const Loan* loan = value.loan;
  if (loan == nullptr) return;
  if (loan->slot->last_assigned > loan->moment.time ||
      assigned_in_loops(cx, *loan->slot, loan->moment) != 0) {
    cx.notes.learn(*loan->read, kNeedsSnapshot);
  }
}

Value choose(Context& cx, Id condition, Callback<Value()> then, Callback<Value()> otherwise) {
  condition = cx.sizes.pick(condition);
  if (const auto constant = cx.b.constant_of(condition)) return *constant != 0 ? then() : otherwise();
  Slot& result = make_slot(cx);
  Value first;
  Value second;
  cx.flow.branch(
      condition, [&] { assign(cx, result, first = then()); },
      [&] { assign(cx, result, second = otherwise()); });
  if (!outlives_branch(cx, first) || !outlives_branch(cx, second)) return read(cx, result);

  // Objects that were there before the branch need no copy.
  Value value = load_scalar_part(cx, result, first.kinds | second.kinds);
  select_object(cx, condition, first, second, value);
  return value;
}

}  // namespace lockstep::lower
