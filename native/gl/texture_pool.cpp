#include "gl/texture_pool.h"

#include <algorithm>

namespace lockstep::gl {

TexturePool::Lease TexturePool::lease(const TextureShape& shape) {
  // The oldest name wins, so that a repeated call gets the textures that are still bound from the last one.
  auto best = idle_.end();
  for (auto idle = idle_.begin(); idle != idle_.end(); ++idle) {
    if ((*idle)->shape() == shape && (best == idle_.end() || (*idle)->name() < (*best)->name())) best = idle;
  }
  if (best == idle_.end()) return lease_zeroed(shape);
  Lease texture(best->release(), {this});
  idle_.erase(best);
  return texture;
}

TexturePool::Lease TexturePool::lease_zeroed(const TextureShape& shape) {
  const auto has_shape = [&](const std::unique_ptr<Texture>& idle) { return idle->shape() == shape; };
  if (const auto twin = std::ranges::find_if(idle_, has_shape); twin != idle_.end()) {
    idle_.erase(twin);
  } else if (const auto dropped = std::ranges::find(dropped_, shape); dropped != dropped_.end()) {
    dropped_.erase(dropped);
  } else if (idle_.size() >= kAlwaysKept) {
    drop_longest_idle();
  }

  // This waits for the driver, but only a call that makes a texture pays.
  context_.check();
  for (;;) {
    lockstep_gl_join_batch();
    auto texture = std::make_unique<Texture>(context_, shape);
    const GLenum error = lockstep_gl_close_batch();
    if (error == GL_NO_ERROR) return {texture.release(), {this}};
    if (idle_.empty()) throw_refusal(error, "a texture of " + std::to_string(shape.bytes()) + " bytes");
    clear();
  }
}

void TexturePool::keep(std::unique_ptr<Texture> texture) {
  if (texture->is_lost() || texture->shape().bytes() > kMaxIdleBytes) return;
  idle_.push_back(std::move(texture));
  int64_t bytes = 0;
  for (const auto& idle : idle_) bytes += idle->shape().bytes();
  while (idle_.size() > kMaxIdleTextures || bytes > kMaxIdleBytes) {
    bytes -= idle_.front()->shape().bytes();
    drop_longest_idle();
  }
}

void TexturePool::drop_longest_idle() {
  if (dropped_.size() == kMaxIdleTextures) dropped_.erase(dropped_.begin());
  dropped_.push_back(idle_.front()->shape());
  idle_.erase(idle_.begin());
}

}  // namespace lockstep::gl
