#pragma once

#include <span>
#include <vector>

#include "gl/texture.h"

namespace lockstep::gl {

/// The framebuffer for a draw into several textures at once. A single texture has its own.
class Framebuffer {
 public:
  explicit Framebuffer(Context& context);
  Framebuffer(const Framebuffer&) = delete;
  Framebuffer& operator=(const Framebuffer&) = delete;
  ~Framebuffer();

  void bind(std::span<Texture* const> targets);

  /// Whether the driver can draw to the bound framebuffer, whichever that is. It waits for the GPU.
  static bool is_complete();

 private:
  Context& context_;
  int generation_;
  GLuint name_ = 0;
  std::vector<GLuint> attached_;
};

}  // namespace lockstep::gl
