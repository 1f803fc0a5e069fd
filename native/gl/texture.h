#pragma once

#include <cstdint>

#include "gl/context.h"
#include "runtime/array_type.h"

namespace lockstep::gl {

/// What makes one texture as good as another.
struct TextureShape {
  ir::Format format = ir::Format::Float32;
  int width = 0;
  int height = 0;

  static TextureShape of(const runtime::ArrayType& type) {
    return {type.layout.format, type.texture.width, type.texture.height};
  }

  [[nodiscard]] int64_t bytes() const;

  /// Host cells with room for such a texture.
  [[nodiscard]] runtime::HostRef new_cells(runtime::Host& host) const;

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
  void upload(runtime::HostValue array, const runtime::ArrayType& type);

  /// Throws a DeviceError if the context is lost meanwhile. The rows land `step` apart in `array`.
  void read_rows(int from_row, int rows, runtime::HostValue array, int to_row, int step);

  /// Starts `lockstep_gl_begin_read`, and gives its number.
  int begin_read();

 private:
  Context& context_;
  TextureShape shape_;
  int generation_;
  GLuint name_ = 0;
  GLuint framebuffer_ = 0;
};

}  // namespace lockstep::gl
