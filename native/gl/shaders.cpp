#include "gl/shaders.h"

#include "glsl/print.h"

namespace lockstep::gl {

std::string interleave_shader(int version, ir::Format format, int rows) {
  const std::string kind = glsl::prefix_of(format);
  const std::string texel = kind + "vec4";
  const std::string count = std::to_string(rows) + ".0";
  const std::string result = version == 2 ? "result" : "gl_FragColor";

  std::string text = version == 2 ? "#version 300 es\n" : "";
  text += "precision highp float;\nprecision highp int;\nuniform vec4 floats[1];\n";
  if (version == 2) text += "out " + texel + " result;\n";
  for (int row = 0; row < rows; ++row) {
    text += "uniform highp " + kind + "sampler2D a" + std::to_string(row) + ";\n";
  }
  // gl_FragCoord is half way along a texel, so no division lands near a whole number.
  text += "void main() {\n  float tile = floor(gl_FragCoord.y / " + count + ");\n";
  text += "  float row = gl_FragCoord.y - min(tile * " + count + ", floats[0].z - " + count + ");\n";
  text += "  vec2 at = vec2(gl_FragCoord.x, tile + 0.5) / floats[0].xy;\n ";
  for (int row = 0; row < rows; ++row) {
    const std::string index = std::to_string(row);
    if (row + 1 < rows) text += " if (row < " + std::to_string(row + 1) + ".0)";
    text += " {\n    " + texel + " v" + index + (version == 2 ? " = texture(a" : " = texture2D(a") + index +
            ", at);\n";
    text += "    " + result + " = v" + index + (row + 1 < rows ? ";\n  } else" : ";\n  }\n");
  }
  return text + "}\n";
}

std::string loop_probe_shader() {
  return R"(precision highp float;
uniform vec4 floats[1];
void main() {
  float turns = 0.0;
  for (float i = 0.0; i < 1000000.0; i += 1.0) {
    if (turns >= floats[0].x) break;
    turns += 1.0;
  }
  gl_FragColor = vec4(turns >= floats[0].x ? 1.0 : 0.0);
}
)";
}

}  // namespace lockstep::gl
