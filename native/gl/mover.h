#pragma once

#include <array>
#include <memory>
#include <vector>

#include "gl/program.h"

namespace lockstep::gl {

/// Writes part of a texture, by drawing over just that part.
class Mover final : public runtime::Mover {
 public:
  explicit Mover(Context& context) : context_(context) {}
  ~Mover() override;

  void copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) override;

  /// A point writes a whole texel, so each channel's points are drawn under a mask that spares the others.
  void scatter(const runtime::Buffer& source, runtime::Buffer& target,
               std::span<const runtime::Move> moves) override;

 private:
  struct Shader {
    bool scatters;
    ir::Format format;
    std::unique_ptr<Program> program;
  };

  /// A texel of the target, in clip coordinates, and then the column and row of an element of the source.
  using Point = std::array<float, 4>;

  /// Binds the target, the source and the program, which it gives.
  Program& prepare(bool scatters, const runtime::Buffer& source, runtime::Buffer& target, int first_texel);
  void send_points();
  void release_vertices();

  Context& context_;
  std::vector<Shader> shaders_;
  std::vector<Point> points_;
  GLuint vertices_ = 0;
  int generation_ = -1;  ///< of `vertices_`
};

}  // namespace lockstep::gl
