#pragma once

#include "lower/callback.h"
#include "lower/value.h"

namespace lockstep::lower {

struct Context;

/// Anything that can be assigned: a variable, a field, an element of a Tuple, the result of a call.
///
/// Where only one assignment can reach a read, the read gives that very value, so constants fold
/// and arrays alias. Where several can, the slot lives in IR locals. Objects have no run-time
/// address, so such a slot owns a home for each blueprint of object that it is given, and an
/// assignment copies into it: see homes.h.
struct Slot {
  /// The latest assignment in one of the enclosing regions.
  struct Definition {
    Value value = {};
    Moment moment = {};
    unsigned before = 0;  ///< the facts of earlier assignments in that region
    unsigned since = 0;   ///< and of later ones, in regions that have closed
  };

  Note* note = nullptr;
  Moment birth = {};
  std::vector<Definition> definitions = {};
  int last_assigned = 0;

  int bool_local = -1;
  int number_local = -1;
  int tag_local = -1;
  std::vector<Object*> homes = {};
  Slot* occupied = nullptr;  ///< holds the index of the home that has its object

  // For variables.
  bool is_initialised = true;
  bool is_constant = false;
};

/// A reference to a slot's home, which is good until the slot is assigned again.
struct Loan {
  const Slot* slot = nullptr;
  Note* read = nullptr;
  Moment moment = {};
};

/// A slot that holds nothing yet.
Slot& make_slot(Context& cx);
Slot& make_slot(Context& cx, const Value& first);

/// Adds an empty slot to a Tuple or Record.
Slot& add_slot(Context& cx, Object& owner);

Value read(Context& cx, Slot& slot);
void assign(Context& cx, Slot& slot, const Value& value);

/// Call before using `value.object`. If its loan has run out, the next attempt takes a snapshot instead.
void check_loan(Context& cx, const Value& value);

/// `condition ? then() : otherwise()`.
Value choose(Context& cx, Id condition, Callback<Value()> then, Callback<Value()> otherwise);

}  // namespace lockstep::lower
