#include "gl/mover_shaders.h"

#include "gl/shaders.h"

namespace lockstep::gl {
namespace {

using ir::Language;

constexpr const char* kFindTexel300 = R"(  ivec2 from_first = ivec2(position) - ivec2(floats[1].xy);
  int index = from_first.y * int(floats[0].z) + from_first.x, width = int(floats[0].x);
  vec2 at = vec2(index % width, index / width);
)";

// A float quotient may be one off, but the remainder is exact, and shows it.
constexpr const char* kFindTexel100 = R"(  vec2 from_first = position - floats[1].xy;
  float index = from_first.y * floats[0].z + from_first.x, width = floats[0].x;
  float row = floor(index / width);
  vec2 at = vec2(index - row * width, row);
  if (at.x < 0.0) at += vec2(width, -1.0);
  if (at.x >= width) at -= vec2(width, -1.0);
)";

/// `start` sets `at` to a texel of the source. `value` is what is written, in terms of that texel, `v0`.
std::string moving_shader(Language language, ir::Format format, const char* declarations,
                          const std::string& start, const char* value) {
  const std::string body = start + "  at = (at + 0.5) / floats[0].xy;\n" +
                           read_statement(language, format, 0) + "  texel = " + value + ";\n";
  return fragment_shader(language, {format, 1, 2, declarations, body});
}

}  // namespace

std::string copy_shader(Language language, ir::Format format) {
  const char* find_texel = language == Language::Glsl300 ? kFindTexel300 : kFindTexel100;
  return moving_shader(language, format, "", position_statement(language) + find_texel, "v0");
}

std::string point_shader(Language language) {
  const std::string start = language == Language::Glsl300 ? "#version 300 es\nin vec4 corner;\nout"
                                                          : "attribute vec4 corner;\nvarying";
  return start + R"( vec2 element;
void main() {
  element = corner.zw;
  gl_Position = vec4(corner.xy, 0.0, 1.0);
  gl_PointSize = 1.0;
}
)";
}

std::string scatter_shader(Language language, ir::Format format) {
  const char* element = language == Language::Glsl300 ? "in vec2 element;\n" : "varying vec2 element;\n";
  std::string start = "  vec2 at = floor(element + 0.5);\n";
  if (ir::elements_per_texel(format) == 1) return moving_shader(language, format, element, start, "v0");
  start += "  float channel = at.x - 4.0 * floor(at.x * 0.25);\n  at.x = floor(at.x * 0.25);\n";
  return moving_shader(
      language, format, element, start,
      "channel < 2.0 ? (channel < 1.0 ? v0.xxxx : v0.yyyy) : (channel < 3.0 ? v0.zzzz : v0.wwww)");
}

}  // namespace lockstep::gl
