#include "lower/context.h"

#include <limits>

#include "lower/limits.h"

namespace lockstep::lower {

Context::Context(Sources& sources, Notes& notes, Sizes& sizes, const ir::Signature& signature, int step_limit)
    : sources(sources),
      notes(notes),
      sizes(sizes),
      signature(signature),
      call(&notes.root()),
      step_limit(step_limit) {
  fn.signature = signature;
  fn.touches_input.resize(signature.inputs.size());
  sizes.begin_attempt(b);
}

Object& Context::make(Object::Kind kind) {
  step();
  return objects.emplace_back(Object{kind, flow.now(), static_cast<int>(objects.size())});
}

Value Context::make_named(Object::Kind kind, std::string_view name, std::string_view owner) {
  Object& object = make(kind);
  object.name = name;
  object.owner = owner;
  object.birth = {};  // it refers to no instruction, so it is good anywhere
  return as_object(object);
}

Scope& Context::make_scope(Scope* parent) { return scopes.emplace_back(Scope{parent, flow.now()}); }

Value Context::undefined() { return {kUndefined, b.number(std::numeric_limits<double>::quiet_NaN())}; }

Value Context::null() { return {kNull, b.number(0)}; }

Value Context::hole() { return {kHole, undefined().id}; }

Value Context::missing(const std::string& message, std::string_view hint) {
  Value value = undefined();
  value.complaint = &complaints.emplace_back(SourceError{message, b.span, std::string(hint)});
  return value;
}

// Any number that is not a constant will do.
Value Context::unknown() { return {0, b.emit(Op::Thread, ir::kNumber)}; }

Value Context::defer(const SourceError& error) {
  if (!deferred) deferred = error;
  return unknown();
}

void Context::step() {
  if (++steps <= step_limit && fn.size() <= kMaxInstructions) return;
  give_up(format("The kernel is too large or complex once its calls are inlined: the limit is {} operations",
                 {std::to_string(kMaxInstructions)}),
          "each call is a copy of its function; call in a loop, or split the kernel");
}

std::string Context::quote(Span span) const {
  constexpr size_t kLongest = 48;
  const std::string_view text = sources.text_of(span);
  if (text.size() > kLongest || text.find('\n') != std::string::npos) return "This value";
  return format("'{}'", {text});
}

void Context::fail(const std::string& message, std::string_view hint) const {
  throw SourceError{message, b.span, std::string(hint)};
}

void Context::give_up(const std::string& message, std::string_view hint) {
  is_hopeless = true;
  fail(message, hint);
}

std::string format(std::string_view pattern, std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) {
    const size_t gap = pattern.find("{}");
    text.append(pattern.substr(0, gap)).append(part);
    pattern.remove_prefix(gap + 2);
  }
  return text.append(pattern);
}

Visit::Visit(Context& cx, const Node& node) : cx_(cx), outer_span_(cx.b.span), outer_scope_(cx.scope) {
  cx.b.span = node.span;
  cx.step();
  cx.flow.check_nesting();
  if (++cx.depth > kMaxDepth) {
    cx.give_up(format("Calls and expressions are nested too deeply: the limit is {} levels",
                      {std::to_string(kMaxDepth)}),
               "keep the inner parts in variables");
  }
}

Visit::~Visit() {
  --cx_.depth;
  cx_.b.span = outer_span_;
  cx_.scope = outer_scope_;
}

}  // namespace lockstep::lower
