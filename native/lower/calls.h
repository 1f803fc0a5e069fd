#pragma once

#include "lower/context.h"

namespace lockstep::lower {

/// A statement that `break` or `continue` may name.
struct Jump {
  NodeKind kind = NodeKind::Break;
  std::string_view label = {};  ///< empty for the one that a bare `break` or `continue` finds
  Target* target = nullptr;
};

/// A call that is being inlined.
struct Frame {
  const Frame* caller = nullptr;
  const Node* function = nullptr;
  Target* end = nullptr;
  Slot* result = nullptr;  ///< null for the kernel, which writes its output instead
  std::vector<Jump> jumps = {};
};

Value make_closure(Context& cx, const Node& function, Scope* scope);

/// A helper, a mapped function or a native.
std::optional<Value> find_helper(Context& cx, std::string_view name);

/// One of lower/glsl_functions.h.
std::optional<Value> find_glsl_function(Context& cx, std::string_view name);

Value evaluate_call(Context& cx, const Node& node);
Value call(Context& cx, const Value& callee, const Value& self, const Values& arguments);

/// Lowers the injected JavaScript, if any, and then the kernel.
void run_program(Context& cx, const Values& arguments);

}  // namespace lockstep::lower
