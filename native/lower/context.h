#pragma once

#include <deque>
#include <initializer_list>
#include <map>
#include <optional>

#include "lower/flow.h"
#include "lower/loops.h"
#include "lower/sizes.h"
#include "lower/slots.h"
#include "lower/sources.h"

namespace lockstep::lower {

struct Frame;

struct Scope {
  Scope* parent = nullptr;
  Moment birth = {};
  std::map<std::string_view, Slot*> variables = {};
  bool is_captured = false;  ///< a closure can see it

  // Set in the outermost scope of a function that is not an arrow.
  bool binds_this = false;
  Value self = {};
  Values arguments = {};
};

/// The kernel's result, its colour, or the last result of a mapped function.
struct Output {
  std::array<Slot*, 4> slots = {};
  int components = 0;  ///< 0 until it is first written
};

/// One attempt at lowering a kernel: see notes.h.
struct Context {
  Context(Sources& sources, Notes& notes, Sizes& sizes, const ir::Signature& signature, int step_limit);

  Sources& sources;
  Notes& notes;
  Sizes& sizes;
  const ir::Signature& signature;
  ir::Function fn;
  ir::Builder b{fn};
  Flow flow{b, notes, sizes};

  Scope* scope = nullptr;
  Scope* globals = nullptr;
  Frame* frame = nullptr;
  Note* call = nullptr;  ///< the root of the notes of the present inlined call
  Span subject = {};     ///< the array or object being accessed, for messages

  std::vector<Output> outputs;
  bool has_called_color = false;
  Slot* random_draws = nullptr;
  std::vector<int> reached_natives;  ///< the source of each of `fn.natives`
  std::vector<LoopEnding> loop_endings;
  int local_elements = 0;

  /// An error that stands only if this attempt does. Going on past it may show that it was premature.
  std::optional<SourceError> deferred;

  int steps = 0;
  int step_limit = 0;
  int depth = 0;
  bool is_hopeless = false;  ///< a limit was passed, so another attempt would fare no better

  std::deque<Object> objects;
  std::deque<Slot> slots;
  std::deque<Loan> loans;
  std::deque<Scope> scopes;
  std::deque<SourceError> complaints;

  /// The note for the next thing of this role that the present node makes.
  Note& site(Notes::Role role) { return notes.next(*call, role, b.span); }

  /// The value of a constant, or that of an expression over sizes for the call in hand: see sizes.h.
  std::optional<double> settle(Id id) { return sizes.settle(id); }

  Object& make(Object::Kind kind);

  /// The texts must outlive every attempt, as the source and literals do.
  Value make_named(Object::Kind kind, std::string_view name, std::string_view owner = {});
  Scope& make_scope(Scope* parent);

  Value undefined();
  Value null();
  Value hole();

  /// An undefined that is an error to use, such as a misspelt property.
  Value missing(const std::string& message, std::string_view hint = {});

  /// A value of no kind, which stands in where an attempt is stale or has a deferred error.
  Value unknown();
  Value defer(const SourceError& error);

  /// Counts work against the limits.
  void step();

  /// The user's own text, in quotes.
  [[nodiscard]] std::string quote(Span span) const;

  void warn(const std::string& message, const char* hint) { fn.warnings.push_back({message, b.span, hint}); }
  [[noreturn]] void fail(const std::string& message, std::string_view hint = {}) const;
  [[noreturn]] void give_up(const std::string& message, std::string_view hint);
};

/// `pattern` with each `{}` replaced by the next of `parts`.
std::string format(std::string_view pattern, std::initializer_list<std::string_view> parts);

/// While it lives, instructions and errors belong to `node`.
class Visit {
 public:
  Visit(Context& cx, const Node& node);
  ~Visit();
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;

 private:
  Context& cx_;
  Span outer_span_;
  Scope* outer_scope_;  // restored too, so that a statement may simply enter a scope
};

}  // namespace lockstep::lower
