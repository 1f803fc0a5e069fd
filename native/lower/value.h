#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "ir/function.h"
#include "syntax/ast.h"

namespace lockstep::lower {

using ir::Element;
using ir::Id;
using ir::Op;
using syntax::Node;
using syntax::NodeKind;

struct Loan;
struct Note;
struct Object;
struct Scope;
struct Slot;

/// A set of JavaScript's types. It is empty for a value of which this attempt knows nothing yet.
using Kinds = unsigned;
inline constexpr Kinds kUndefined = 1;
inline constexpr Kinds kNull = 2;
inline constexpr Kinds kBoolean = 4;
inline constexpr Kinds kNumber = 8;
inline constexpr Kinds kObject = 16;
inline constexpr Kinds kHole = 32;  ///< an element never written; the kernel's own code sees undefined
inline constexpr Kinds kAnyKind = 63;
inline constexpr Kinds kNullish = kUndefined | kNull;

constexpr bool is_mixed(Kinds kinds) { return (kinds & (kinds - 1)) != 0; }

/// What an expression gives. Its scalar part is IR; its object part exists at compile time only.
struct Value {
  Kinds kinds = 0;
  Id id = ir::kNone;   ///< a Bool if `kinds` is kBoolean, none if it is kObject, else the value as a number
  Id tag = ir::kNone;  ///< if `kinds` is mixed: the one that holds, as a number
  Object* object = nullptr;

  const Loan* loan = nullptr;              ///< set if `object` is a slot's own storage
  const Object* origin = nullptr;          ///< the input element that a number was just read from
  const SourceError* complaint = nullptr;  ///< why it is undefined, for if it is used
  bool is_out_of_range = false;  ///< it stands for a row that is not there, whose every element is 0
};

using Values = std::vector<Value>;

/// A point in the code being written.
struct Moment {
  int depth = 0;  ///< how many regions enclose it
  int time = 0;
};

struct Object {
  enum class Kind : uint8_t {
    Tuple,     ///< a local array with a slot for each element
    Buffer,    ///< a local array of scalars in an IR local, for indices known only at run time
    Input,     ///< an array argument or constant, or a plane or row of one
    Record,    ///< `{ x, y }`
    Choice,    ///< one of two objects, picked at run time
    Function,  ///< a closure
    Builtin,   ///< property `name` of the built-in `owner`, or a global if that is empty
    Text,      ///< a string, good only as a key or to compare with another
    Unusable,  ///< an argument that no kernel can take; `name` says what it is
  };

  Kind kind = Kind::Tuple;
  Moment birth = {};
  int serial = 0;
  std::string_view name = {};
  std::string_view owner = {};

  // Tuple, Buffer and Record.
  Note* note = nullptr;
  std::vector<Slot*> slots = {};
  std::vector<std::string_view> keys = {};
  int length = 0;
  bool is_resizable = false;  ///< `length` is a capacity, and `slots[0]` the length
  int length_formula =
      -1;  ///< if not -1, `length` is a capacity, and this gives the length: see Sizes::recall
  Element element = Element::Any;
  int local = -1;
  int tags = -1;                 ///< the IR local with the tags of a Buffer of mixed kinds
  bool is_copy = false;          ///< it stands in for another object: see homes.h
  bool is_arguments = false;     ///< reads past its end are undefined, which transpiled defaults rely on
  bool has_early_index = false;  ///< it was indexed by a constant or a size
  bool has_late_index = false;   ///< or by anything else

  // Input and Unusable.
  int input = 0;
  ir::Ids indices = {};

  // Choice.
  Id condition = ir::kNone;
  Values options = {};
  int leaves = 1;
  int height = 0;

  // Function.
  const Node* node = nullptr;
  Scope* scope = nullptr;

  [[nodiscard]] bool is_local_array() const { return kind <= Kind::Buffer; }
  [[nodiscard]] bool is_array() const { return kind <= Kind::Input; }
};

inline Value as_number(Id id) { return {kNumber, id}; }
inline Value as_boolean(Id id) { return {kBoolean, id}; }
inline Value as_object(Object& object) { return {kObject, ir::kNone, ir::kNone, &object}; }

/// What `value` is in the cells where it is an object.
inline Value object_part(const Value& value) {
  return {kObject, ir::kNone, ir::kNone, value.object, value.loan};
}

/// The object that `value` is known to be, if that is of this kind.
inline Object* known(const Value& value, Object::Kind kind) {
  return value.kinds == kObject && value.object->kind == kind ? value.object : nullptr;
}

}  // namespace lockstep::lower
