#include "lower/glsl_functions.h"

#include <array>
#include <string_view>

namespace lockstep::lower {
namespace {

constexpr std::string_view kOnVectors = R"(function $size(v) { return typeof v === 'object' ? v.length : 0; }
function $item(v, i) { return typeof v === 'object' ? v[i] : v; }
function $each(f, a, b, c) {
  if (typeof a !== 'object' && typeof b !== 'object' && typeof c !== 'object') return f(a, b, c);
  const length = Math.max($size(a), $size(b), $size(c));
  return Array.from({ length }, (_, i) => f($item(a, i), $item(b, i), $item(c, i)));
}
function dot(a, b) {
  if (typeof a !== 'object') return a * b;
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
function length(v) { return Math.sqrt(dot(v, v)); }
function distance(a, b) { return length($each((p, q) => p - q, a, b)); }
function normalize(v) { return $each((p, size) => p / size, v, length(v)); }
function cross(a, b) { return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]; }
function reflect(ray, normal) { return $each((r, n, along) => r - 2 * along * n, ray, normal, dot(normal, ray)); }
function smoothstep(low, high, v) {
  return $each((t) => t * t * (3 - 2 * t), clamp($each((l, h, x) => (x - l) / (h - l), low, high, v), 0, 1));
}
)";

/// One that works on each component by itself.
struct Componentwise {
  const char* name;
  const char* parameters = "a";
  const char* value = nullptr;  ///< or else that of the `Math` function of its name
};

constexpr auto kComponentwise = std::to_array<Componentwise>({
    {"abs"},
    {"acos"},
    {"acosh"},
    {"asin"},
    {"asinh"},
    {"atanh"},
    {"ceil"},
    {"cos"},
    {"cosh"},
    {"exp"},
    {"floor"},
    {"log"},
    {"log2"},
    {"round"},
    {"sign"},
    {"sin"},
    {"sinh"},
    {"sqrt"},
    {"tan"},
    {"tanh"},
    {"trunc"},
    {"max", "a, b"},
    {"min", "a, b"},
    {"pow", "a, b"},
    {"atan", "a, b", "b === undefined ? Math.atan(a) : Math.atan2(a, b)"},
    {"clamp", "a, low, high", "Math.min(Math.max(a, low), high)"},
    {"degrees", "a", "a * (180 / Math.PI)"},
    {"exp2", "a", "2 ** a"},
    {"fract", "a", "a - Math.floor(a)"},
    {"inversesqrt", "a", "1 / Math.sqrt(a)"},
    {"mix", "a, b, t", "a * (1 - t) + b * t"},
    {"mod", "a, b", "a - b * Math.floor(a / b)"},
    {"radians", "a", "a * (Math.PI / 180)"},
    {"step", "edge, a", "a < edge ? 0 : 1"},
});

std::string declarations() {
  std::string text(kOnVectors);
  for (const auto& [name, parameters, value] : kComponentwise) {
    const std::string list = parameters;
    const std::string result =
        value != nullptr ? value : std::string("Math.").append(name).append("(" + list + ")");
    for (const std::string_view piece : std::initializer_list<std::string_view>{
             "function ", name, "(", list, ") { return $each((", list, ") => ", result, ", ", list, "); }\n"})
      text += piece;
  }
  return text;
}

}  // namespace

const std::string& glsl_functions() {
  static const std::string kText = declarations();
  return kText;
}

}  // namespace lockstep::lower
