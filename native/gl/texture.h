#pragma once

#include <cstdint>

#include "gl/context.h"
#include "ir/layout.h"

namespace lockstep::gl {

/// What makes one texture as good as another.
struct TextureShape {
  ir::Format format = ir::Format::Float32;
  int width = 0;
  int height = 0;

  static TextureShape of(const ir::Layout& layout) {
    return {layout.format, layout.texture_width, layout.texture_height};
  }

  [[nodiscard]] int64_t bytes() const;

  /// A host array with room for such a texture.
  [[nodiscard]] runtime::HostValue new_array() const;

  bool operator==(const TextureShape&) const = default;
};

/// An RGBA texture, and the framebuffer through which it is drawn and read. A new one holds zeros.
class Texture {
 public:
  Texture(Context& context, const TextureShape& shape);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  [[nodiscard]] GLuint name() const { return name_; }
  [[nodiscard]] const TextureShape& shape() const { return shape_; }
  [[nodiscard]] bool is_lost() const { return generation_ != context_.generation(); }

  void bind_as_target();
  void upload(runtime::HostValue array, const ir::Layout& layout);

  /// These two throw a Diagnostic if the context is lost meanwhile. The rows land `step` apart in `array`.
  runtime::HostValue read();
  void read_rows(int from_row, int rows, runtime::HostValue array, int to_row, int step);

  runtime::HostValue read_later();

 private:
  Context& context_;
  TextureShape shape_;
  int generation_;
  GLuint name_ = 0;
  GLuint framebuffer_ = 0;
};

}  // namespace lockstep::gl
