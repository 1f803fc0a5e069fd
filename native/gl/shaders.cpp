#include "gl/shaders.h"

#include "glsl/print.h"

namespace lockstep::gl {

using ir::Language;

std::string fragment_shader(Language language, const ShaderParts& parts) {
  const bool is_modern = language == Language::Glsl300;
  const std::string kind = glsl::prefix_of(parts.format);
  std::string text = (is_modern ? "#version 300 es\n" : "") + glsl::fragment_preamble(language);
  text += "uniform vec4 floats[" + std::to_string(parts.float_vectors) + "];\n" + parts.declarations;
  for (int i = 0; i < parts.samplers; ++i)
    text += "uniform highp " + kind + "sampler2D a" + std::to_string(i) + ";\n";
  if (is_modern) text += "out " + kind + "vec4 result;\n";
  text += "void main() {\n  " + kind + "vec4 texel;\n" + parts.body;
  // gl_FragColor is mediump. As in `launch_fragments`, a product with a uniform keeps its bits.
  return text + (is_modern ? "  result = texel;\n}\n" : "  gl_FragColor = texel * floats[0].w;\n}\n");
}

std::string read_statement(Language language, ir::Format format, int index) {
  const std::string number = std::to_string(index);
  return "  " + glsl::prefix_of(format) + "vec4 v" + number +
         (language == Language::Glsl300 ? " = texture(a" : " = texture2D(a") + number + ", at);\n";
}

std::string position_statement(Language language) {
  return "  vec2 position = floor(" + std::string(glsl::position_of(language)) + ".xy);\n";
}

std::string interleave_shader(Language language, ir::Format format, int rows) {
  const std::string count = std::to_string(rows) + ".0";
  // With half a texel added, no division lands near a whole number.
  std::string body = position_statement(language);
  body += "  float tile = floor((position.y + 0.5) / " + count + ");\n";
  body += "  float row = position.y - min(tile * " + count + ", floats[0].z - " + count + ");\n";
  body += "  vec2 at = (vec2(position.x, tile) + 0.5) / floats[0].xy;\n ";
  for (int row = 0; row < rows; ++row) {
    const bool is_last = row + 1 == rows;
    if (!is_last) body += " if (row < " + std::to_string(row) + ".5)";
    body += " {\n  " + read_statement(language, format, row);
    body += "    texel = v" + std::to_string(row) + (is_last ? ";\n  }\n" : ";\n  } else");
  }
  return fragment_shader(language, {.format = format, .samplers = rows, .body = body});
}

std::string pattern_shader(Language language) {
  return fragment_shader(language, {.body = position_statement(language) + R"(  // A probe of the driver.
  float first = 4.0 * (position.y * floats[0].z + position.x);
  texel = floats[0].x + (first + vec4(0.0, 1.0, 2.0, 3.0)) * floats[0].y;
)"});
}

std::string loop_probe_shader(Language language) {
  return fragment_shader(language, {.body = R"(  // A probe of the driver.
  float turns = 0.0;
  for (float i = 0.0; i < 1000000.0; i += 1.0) {
    if (turns >= floats[0].x) break;
    turns += 1.0;
  }
  texel = vec4(turns >= floats[0].x ? 1.0 : 0.0);
)"});
}

}  // namespace lockstep::gl
