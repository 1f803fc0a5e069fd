#pragma once

#include "webgpu/queue.h"
#include "webgpu/shaders.h"

namespace lockstep::webgpu {

/// Writes part of a buffer.
class Mover final : public runtime::Mover {
 public:
  /// One that `is_checked` does nothing once the open batch has reported a fault.
  Mover(Queue& queue, bool is_checked) : queue_(queue), is_checked_(is_checked) {}

  void copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) override;
  void scatter(const runtime::Buffer& source, runtime::Buffer& target,
               std::span<const runtime::Move> moves) override;

  /// As `NonBlocking::scatter`.
  void scatter_by(const runtime::Buffer& source, runtime::Buffer& target, int count, int offset,
                  std::span<const runtime::IndexList> lists);

  /// As `NonBlocking::accumulate`.
  void accumulate(const runtime::List& values, const runtime::List& places, int count,
                  runtime::Buffer& target, ir::Element element, runtime::Combine combine);

 private:
  [[nodiscard]] bool has_check() const { return is_checked_ && queue_.status() != nullptr; }

  Block& to_write(runtime::Buffer& target) const;

  /// `words` are the shader's `a` and `b`.
  void run(Move move, std::vector<Block*> blocks, const std::array<int32_t, 8>& words);

  Queue& queue_;
  bool is_checked_;
  std::array<std::array<std::optional<Shader>, 2>, kMoves> shaders_;  ///< by move, and by whether it checks
};

}  // namespace lockstep::webgpu
