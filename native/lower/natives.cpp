#include "lower/natives.h"

#include <algorithm>

#include "lower/arrays.h"
#include "lower/members.h"
#include "lower/values.h"
#include "syntax/token.h"

namespace lockstep::lower {
namespace {

using Words = std::vector<std::string_view>;
using NativeSlot = ir::NativeFunction::Slot;

bool is_word_part(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

/// GLSL as words and single marks, without its comments and qualifiers.
Words split(std::string_view text) {
  Words words;
  while (!text.empty()) {
    size_t length = 1;
    if (text.starts_with("//")) {
      length = text.find('\n');
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
    } else if (text[0] > ' ') {
      while (is_word_part(text[0]) && length < text.size() && is_word_part(text[length])) ++length;
      const std::string_view word = text.substr(0, length);
      if (!syntax::is_one_of(word, "const in highp mediump lowp")) words.push_back(word);
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return words;
}

NativeSlot slot_of(const Context& cx, std::string_view function, std::string_view type) {
  if (syntax::is_one_of(type, "vec2 vec3 vec4")) return {ir::Kind::Float, type[3] - '0'};
  if (type == "float") return {ir::Kind::Float};
  if (type == "int") return {ir::Kind::Int};
  if (type == "bool") return {ir::Kind::Bool};
  cx.fail(format("The native function '{}' has '{}' in its signature", {function, type}),
          "it may take and return float, int, bool, vec2, vec3 and vec4");
}

// signature: type name '(' ('void' | (type word (',' type word)*)?) ')'
// The name is matched as a GLSL word, so nothing else can be passed off as one.
ir::NativeFunction parse_signature(const Context& cx, const Source& source) {
  const Words words = split(source.text);
  int depth = 0;
  for (size_t at = 1; at + 2 < words.size(); ++at) {
    depth += static_cast<int>(words[at] == "{") - static_cast<int>(words[at] == "}");
    if (depth != 0 || words[at] != source.name || words[at + 1] != "(") continue;
    if (!is_word_part(words[at][0]) || !is_word_part(words[at - 1][0])) continue;

    ir::NativeFunction native{source.name, {}, slot_of(cx, source.name, words[at - 1])};
    for (at += 2; at + 2 < words.size() && words[at] != ")" && words[at] != "void"; at += 3) {
      native.parameters.push_back(slot_of(cx, source.name, words[at]));
      if (words[at + 2] == ")") break;
      if (words[at + 2] != ",") slot_of(cx, source.name, words[at + 2]);
    }
    return native;
  }
  cx.fail(format("The source of the native function '{}' does not define it", {source.name}),
          format("write it in GLSL, as in float {}(float x) { return x; }", {source.name}));
}

void append_components(Context& cx, ir::Ids& operands, const Value& argument, NativeSlot slot) {
  if (slot.components == 1) {
    const Value value = slot.kind == ir::Kind::Bool ? as_boolean(to_boolean(cx, argument)) : argument;
    return operands.push_back(to_number(cx, value));
  }
  if ((argument.kinds & kObject) == 0 ||
      fixed_length(cx, argument).value_or(slot.components) != slot.components) {
    cx.defer({format("{} takes an array of {} numbers here",
                     {cx.quote(cx.subject), std::to_string(slot.components)}),
              cx.b.span});
  }
  for (int i = 0; i < slot.components; ++i)
    operands.push_back(to_number(cx, get_element(cx, argument, cx.b.number(i))));
}

/// Appends `source` after the natives that it names.
void append_source(Context& cx, int source, std::vector<int>& seen, std::string& text) {
  if (std::find(seen.begin(), seen.end(), source) != seen.end()) return;
  seen.push_back(source);
  const Source& native = cx.sources.all()[source];
  for (const std::string_view word : split(native.text)) {
    const int callee = cx.sources.find(word);
    if (callee < 0 || cx.sources.all()[callee].role != Source::Role::Native) continue;
    if (cx.sources.tree(callee) == nullptr) append_source(cx, callee, seen, text);
  }
  text.append(native.text).append("\n");
}

}  // namespace

Value call_native(Context& cx, int source, const Values& arguments) {
  std::vector<int>& reached = cx.reached_natives;
  const auto index = static_cast<size_t>(std::find(reached.begin(), reached.end(), source) - reached.begin());
  if (index == reached.size()) {
    cx.fn.natives.push_back(parse_signature(cx, cx.sources.all()[source]));
    reached.push_back(source);
  }
  const ir::NativeFunction& native = cx.fn.natives[index];
  if (arguments.size() != native.parameters.size()) {
    cx.fail(
        format("The native function '{}' takes {} arguments, not {}",
               {native.name, std::to_string(native.parameters.size()), std::to_string(arguments.size())}));
  }
  ir::Ids operands;
  for (size_t i = 0; i < arguments.size(); ++i)
    append_components(cx, operands, arguments[i], native.parameters[i]);

  const bool is_vector = native.result.components > 1;
  const ir::Type type = is_vector ? ir::Type{ir::Kind::Number, ir::kLanes} : ir::kNumber;
  const Id result = cx.b.emit(Op::Native, type, operands, static_cast<int>(index));
  if (native.result.kind == ir::Kind::Bool) return as_boolean(to_boolean(cx, as_number(result)));
  if (!is_vector) return as_number(result);
  Values components;
  for (int i = 0; i < native.result.components; ++i) components.push_back(as_number(cx.b.extract(result, i)));
  return make_array(cx, components);
}

std::string collect_native_source(Context& cx) {
  std::string text;
  if (cx.reached_natives.empty()) return text;
  const int injected = cx.sources.injected();
  if (cx.sources.tree(injected) == nullptr) text.append(cx.sources.all()[injected].text).append("\n");
  std::vector<int> seen;
  for (const int source : cx.reached_natives) append_source(cx, source, seen, text);
  return text;
}

}  // namespace lockstep::lower
