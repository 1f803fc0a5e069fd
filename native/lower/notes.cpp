#include "lower/notes.h"

#include <algorithm>
#include <utility>

namespace lockstep::lower {

Note& Notes::child(const Note& parent, Role role, uint32_t key) {
  const uint64_t path = (static_cast<uint64_t>(parent.id) << 4 | static_cast<uint64_t>(role)) << 32 | key;
  Note& note = notes_[path];
  if (note.id == 0) note.id = static_cast<int>(notes_.size());
  return note;
}

Note& Notes::next(const Note& parent, Role role, Span span) {
  // Spans that collide only share a counter.
  Note& place = child(parent, role, span.begin * 4099 + span.end);
  if (place.attempt != attempt_) place.visits = 0;
  place.attempt = attempt_;
  const int visit = place.visits++;
  return visit == 0 ? place : child(place, Role::Visit, visit);
}

bool Notes::learn(Note& note, unsigned facts) {
  const unsigned news = facts & ~note.facts;
  note.facts |= news;
  learnt_ |= news;
  return news != 0;
}

int Notes::learn(Note& note, const Blueprint& blueprint) {
  const auto index = static_cast<size_t>(
      std::find(note.blueprints.begin(), note.blueprints.end(), blueprint) - note.blueprints.begin());
  if (index == note.blueprints.size()) {
    note.blueprints.push_back(blueprint);
    learnt_ |= note.facts & kReadAsObject;
  }
  return static_cast<int>(index);
}

void Notes::learn_cell_components(int components) {
  if (std::exchange(cell_components_, components) != components) learnt_ |= root_.facts & kReadsCells;
}

void Notes::begin_attempt() {
  // These change the lengths of arrays and which counters are constant, so the rest is learnt afresh.
  constexpr unsigned kReshaping = kUnrolled | kNotUnrolled | kResizable;
  if ((learnt_ & kReshaping) != 0) {
    for (auto& [path, note] : notes_) {
      note.facts &= kReshaping;
      note.blueprints.clear();
    }
  }
  ++attempt_;
  learnt_ = 0;
}

}  // namespace lockstep::lower
