#pragma once

#include <map>

#include "lower/value.h"

namespace lockstep::lower {

/// Lowering is optimistic: it assumes that a variable keeps its value through a loop, that an array
/// is indexed by constants, and so on. Where the code proves it wrong it notes the fact, and tries
/// again. Facts only accumulate, and the attempt that learns nothing is the one that is kept.
///
/// The low bits of a set of facts are Kinds.
enum Fact : unsigned {
  kAssigned = 1 << 6,          ///< a slot is assigned in a loop
  kReadAsBool = 1 << 7,        ///< a slot is read where its value depends on the path taken
  kReadAsNumber = 1 << 8,      ///< likewise
  kReadAsTag = 1 << 9,         ///< likewise, and so does its type
  kReadAsObject = 1 << 10,     ///< likewise
  kNeedsSnapshot = 1 << 11,    ///< what a read gave is used after its slot was assigned again
  kIndexedLate = 1 << 12,      ///< an array has an index that is known only at run time
  kHoldsObjects = 1 << 13,     ///< an array holds more than scalars
  kLeftUnderBranch = 1 << 14,  ///< a jump to a target needs an IR Scope
  kUnrolled = 1 << 15,         ///< a loop grows an array, so each turn is lowered on its own
  kNotUnrolled = 1 << 16,      ///< but its end is known only at run time
  kResizable = 1 << 17,        ///< the length of an array changes at run time
  kReadsCells = 1 << 18,       ///< of the root: the kernel reads `this.cells`
};

/// As much of an object as a copy must be built for.
struct Blueprint {
  Object::Kind kind = Object::Kind::Tuple;  ///< Tuple stands for every local array
  int length = 0;                           ///< of an Input: how many indices it holds
  int input = 0;
  Element element = Element::Any;
  std::vector<std::string_view> keys = {};
  bool is_resizable = false;
  int length_formula = -1;

  bool operator==(const Blueprint&) const = default;
};

/// What is known about one site: a variable, array or loop, in one inlined call.
struct Note {
  int id = 0;
  unsigned facts = 0;
  std::vector<Blueprint> blueprints = {};  ///< of the objects that a slot is given

  int attempt = 0;
  int visits = 0;  ///< in that attempt

  [[nodiscard]] bool has(unsigned fact) const { return (facts & fact) != 0; }
};

/// Notes make a tree whose paths are the same in each attempt.
class Notes {
 public:
  enum class Role : uint8_t { Slot, Array, Read, Call, Loop, Target, Visit, Part, Home };

  Note& root() { return root_; }
  Note& child(const Note& parent, Role role, uint32_t key);

  /// The note for the next thing of this role that is made at `span`, within the call `parent`.
  Note& next(const Note& parent, Role role, Span span);

  /// Says whether any of the facts is new.
  bool learn(Note& note, unsigned facts);

  /// The place of `blueprint` in `note.blueprints`, which gains it if need be.
  int learn(Note& note, const Blueprint& blueprint);

  /// How many numbers the kernel returns, or 0 if no attempt has come that far.
  [[nodiscard]] int cell_components() const { return cell_components_; }
  void learn_cell_components(int components);

  void begin_attempt();

  /// Whether this attempt has learnt something, and so will be thrown away.
  [[nodiscard]] bool is_stale() const { return learnt_ != 0; }

 private:
  Note root_;
  std::map<uint64_t, Note> notes_;
  int cell_components_ = 0;
  int attempt_ = 0;
  unsigned learnt_ = 0;
};

}  // namespace lockstep::lower
