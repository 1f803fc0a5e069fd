#include "gl/capabilities.h"

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "gl/framebuffer.h"
#include "gl/probes.h"

namespace lockstep::gl {
namespace {

/// The smaller, if `name` has two values.
int limit(GLenum name, bool is_pair = false) {
  std::array<GLint, 2> values = {};
  glGetIntegerv(name, values.data());
  return is_pair ? std::min(values[0], values[1]) : values[0];
}

void require_precision() {
  constexpr int kFloatBits = 23;
  std::array<GLint, 2> range = {};
  GLint bits = 0;
  glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range.data(), &bits);
  if (bits >= kFloatBits) return;
  throw DeviceError{{.message = "This GPU's highp floats have " + std::to_string(bits) +
                                " bits of precision, and kernels need " + std::to_string(kFloatBits),
                     .hint = "use mode 'cpu'"}};
}

/// Whether `count` textures of `format` can be drawn to at once. WebGL1's extensions do not promise it.
bool can_draw(Context& context, ir::Format format, int count) {
  std::vector<std::unique_ptr<Texture>> textures;
  std::vector<Texture*> targets;
  for (int i = 0; i < count; ++i) {
    textures.push_back(std::make_unique<Texture>(context, TextureShape{format, 1, 1}));
    targets.push_back(textures.back().get());
  }
  Framebuffer framebuffer(context);
  if (count == 1) {
    targets.front()->bind_as_target();
  } else {
    framebuffer.bind(targets);
  }
  return Framebuffer::is_complete();
}

bool draws_floats(Context& context) {
  if (context.version() == 2) return lockstep_gl_enable_extension("EXT_color_buffer_float");
  if (!lockstep_gl_enable_extension("OES_texture_float")) return false;
  lockstep_gl_enable_extension("WEBGL_color_buffer_float");  // older browsers imply it, and do not list it
  return can_draw(context, ir::Format::Float32, 1);
}

int draw_buffers(Context& context, ir::Format widest) {
  if (context.version() == 1 && !lockstep_gl_enable_extension("WEBGL_draw_buffers")) return 1;
  // Tiled GPUs bound the bytes of a fragment's outputs, and may refuse their own maximum of float targets.
  int count = std::min(
      {limit(GL_MAX_DRAW_BUFFERS), limit(GL_MAX_COLOR_ATTACHMENTS), limit(GL_MAX_TEXTURE_IMAGE_UNITS)});
  while (count > 1 && !can_draw(context, widest, count)) count /= 2;
  return std::max(count, 1);
}

bool is_software(const std::string& renderer) {
  const auto names = {"SwiftShader", "llvmpipe", "softpipe", "Basic Render Driver", "Software"};
  return std::ranges::any_of(names,
                             [&](const char* name) { return renderer.find(name) != std::string::npos; });
}

/// These two compile shaders themselves, and divide and take roots with the processor's own instructions.
bool is_swiftshader_or_llvmpipe(const std::string& renderer) {
  return renderer.find("SwiftShader") != std::string::npos || renderer.find("llvmpipe") != std::string::npos;
}

}  // namespace

runtime::Backend::Traits examine(Context& context) {
  if (context.version() == 1) require_precision();
  runtime::Backend::Traits traits;
  traits.renderer = emscripten::val::take_ownership(lockstep_gl_renderer()).as<std::string>();
  const bool has_floats = draws_floats(context);
  traits.target = {
      .language = context.language(),
      .max_texture_size = std::min(limit(GL_MAX_TEXTURE_SIZE), limit(GL_MAX_VIEWPORT_DIMS, true)),
      .max_textures = limit(GL_MAX_TEXTURE_IMAGE_UNITS),
      .max_draw_buffers = draw_buffers(context, has_floats ? ir::Format::Float32 : ir::Format::FloatBytes),
      .max_uniform_vectors = limit(GL_MAX_FRAGMENT_UNIFORM_VECTORS),
      .cuts_loops = true,
      .is_software = is_software(traits.renderer),
      .rounds_like_cpu = is_swiftshader_or_llvmpipe(traits.renderer),
      .compiles_slowly = !is_swiftshader_or_llvmpipe(traits.renderer)};
  // What was refused above was only being tried.
  lockstep_gl_join_batch();
  lockstep_gl_close_batch();

  const Intact intact = draw_patterns(context, has_floats);
  traits.target.draws_floats = intact.floats;
  if (!context.still_has(context.generation())) throw_context_lost();
  if (!intact.bytes) {
    throw DeviceError{
        {.message = "WebGL here (" + traits.renderer +
                    ") does not read back what was drawn, as when a browser resists fingerprinting",
         .hint = "let this site read canvas data, or use mode 'cpu'"}};
  }
  return traits;
}

}  // namespace lockstep::gl
