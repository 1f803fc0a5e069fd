#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gl/framebuffer.h"
#include "gl/mover.h"
#include "gl/program.h"
#include "gl/texture_pool.h"
#include "runtime/backend.h"

namespace lockstep::gl {

/// Of a buffer that a `Backend` made.
Texture& texture_of(const runtime::Buffer& buffer);

/// Call it with each write to such a buffer, whose contents then stand or fall with the open batch.
void note_write(runtime::Buffer& buffer);

/// Runs routines as fragment shaders, on WebGL 1 or 2.
class Backend final : public runtime::Backend {
 public:
  Backend(const emscripten::val& context, int version, Sharing sharing, runtime::Host& host);

  void probe_loops() override;
  void check_work() override { context_.check(); }
  runtime::BufferRef allocate(const runtime::ArrayType& type, Contents contents) override;
  void upload(runtime::HostValue array, runtime::Buffer& buffer) override;
  runtime::HostRef download(runtime::Buffer& buffer, runtime::HostValue spare) override;
  std::unique_ptr<runtime::Transfer> start_download(runtime::Buffer& buffer) override;
  runtime::Mover& mover() override { return mover_; }
  void run(runtime::Executable& executable, const runtime::Launch& launch) override;

  /// Copies a graphical kernel's result to the canvas, which has its size.
  void present(runtime::Buffer& picture);

  Context& context() { return context_; }

 private:
  void enter() override;
  void focus() override { context_.make_current(); }
  void leave() override { context_.leave(); }
  std::shared_ptr<runtime::Executable> make_executable(const compile::Routine& routine) override;

  void bind_targets(std::span<Texture* const> targets);
  static void draw(Program& program, const runtime::Band& area, double fragment_cost);

  /// Draws `parts`, merged, to the bound framebuffer.
  void interleave(std::span<Texture* const> parts, const TextureShape& whole);

  struct Interleaver {
    ir::Format format;
    size_t rows;
    std::unique_ptr<Program> program;
  };

  Context context_;
  TexturePool pool_;
  Mover mover_;
  bool is_examined_ = false;
  bool has_probed_loops_ = false;
  std::optional<Framebuffer> framebuffer_;
  std::vector<Interleaver> interleavers_;
};

}  // namespace lockstep::gl
