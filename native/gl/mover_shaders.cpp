#include "gl/mover_shaders.h"

#include "glsl/print.h"

namespace lockstep::gl {
namespace {

constexpr const char* kFindTexel300 = R"(void main() {
  ivec2 from_first = ivec2(gl_FragCoord.xy) - ivec2(floats[1].xy);
  int texel = from_first.y * int(floats[0].z) + from_first.x, width = int(floats[0].x);
  vec2 at = vec2(texel % width, texel / width);
)";

// A float quotient may be one off, but the remainder is exact, and shows it.
constexpr const char* kFindTexel100 = R"(void main() {
  vec2 from_first = floor(gl_FragCoord.xy) - floats[1].xy;
  float texel = from_first.y * floats[0].z + from_first.x, width = floats[0].x;
  float row = floor(texel / width);
  vec2 at = vec2(texel - row * width, row);
  if (at.x < 0.0) at += vec2(width, -1.0);
  if (at.x >= width) at -= vec2(width, -1.0);
)";

/// `start` opens `main`, and sets `at` to a texel of the source.
/// `value` is what is written, in terms of that texel, `v`.
std::string fragment_shader(int version, ir::Format format, const std::string& start, const char* value) {
  const std::string kind = glsl::prefix_of(format);
  std::string text = version == 2 ? "#version 300 es\n" : "";
  text += "precision highp float;\nprecision highp int;\nuniform vec4 floats[2];\n";
  text += "uniform highp " + kind + "sampler2D a0;\n";
  if (version == 2) text += "out " + kind + "vec4 result;\n";
  text += start + "  " + kind + "vec4 v = " + (version == 2 ? "texture" : "texture2D");
  text += "(a0, (at + 0.5) / floats[0].xy);\n";
  return text + (version == 2 ? "  result = " : "  gl_FragColor = ") + value + ";\n}\n";
}

}  // namespace

std::string copy_shader(int version, ir::Format format) {
  return fragment_shader(version, format, version == 2 ? kFindTexel300 : kFindTexel100, "v");
}

std::string point_shader(int version) {
  const std::string start =
      version == 2 ? "#version 300 es\nin vec4 corner;\nout" : "attribute vec4 corner;\nvarying";
  return start + R"( vec2 element;
void main() {
  element = corner.zw;
  gl_Position = vec4(corner.xy, 0.0, 1.0);
  gl_PointSize = 1.0;
}
)";
}

std::string scatter_shader(int version, ir::Format format) {
  std::string start = version == 2 ? "in" : "varying";
  start += " vec2 element;\nvoid main() {\n  vec2 at = floor(element + 0.5);\n";
  if (ir::elements_per_texel(format) == 1) return fragment_shader(version, format, start, "v");
  start += "  float channel = at.x - 4.0 * floor(at.x * 0.25);\n  at.x = floor(at.x * 0.25);\n";
  return fragment_shader(
      version, format, start,
      "channel < 2.0 ? (channel < 1.0 ? v.xxxx : v.yyyy) : (channel < 3.0 ? v.zzzz : v.wwww)");
}

}  // namespace lockstep::gl
