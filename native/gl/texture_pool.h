#pragma once

#include <memory>
#include <vector>

#include "gl/texture.h"

namespace lockstep::gl {

/// Keeps textures that are no longer in use, so that a repeated call makes none.
///
/// A shape that it has never seen replaces the longest idle texture, so sizes that come and go leave nothing
/// behind. The pool grows only for a shape that it let go and is then asked for again.
class TexturePool {
 public:
  static constexpr size_t kAlwaysKept = 4;
  static constexpr size_t kMaxIdleTextures = 64;
  static constexpr int64_t kMaxIdleBytes = int64_t{256} << 20;

  struct Return {
    TexturePool* pool;
    void operator()(Texture* texture) const { pool->keep(std::unique_ptr<Texture>(texture)); }
  };

  /// A texture that goes back to the pool when it is dropped.
  using Lease = std::unique_ptr<Texture, Return>;

  explicit TexturePool(Context& context) : context_(context) {}

  /// The first has any contents. Both throw a DeviceError if the driver refuses the texture.
  Lease lease(const TextureShape& shape);
  Lease lease_zeroed(const TextureShape& shape);

  void clear() { idle_.clear(); }

 private:
  void keep(std::unique_ptr<Texture> texture);
  void drop_longest_idle();

  Context& context_;
  std::vector<std::unique_ptr<Texture>> idle_;  ///< the longest idle comes first
  std::vector<TextureShape> dropped_;           ///< the latest few
};

}  // namespace lockstep::gl
