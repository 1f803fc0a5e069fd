#pragma once

#include <cstdint>

namespace lockstep::ir {

enum class Language : uint8_t { Glsl100, Glsl300, Wasm };

/// What the machine that will run a kernel can do.
struct Target {
  Language language = Language::Wasm;
  int max_texture_size = 0;  ///< 0 on the CPU
  int max_textures = 16;
  int max_draw_buffers = 1;
  int max_uniform_vectors = 64;
  bool cuts_loops = false;       ///< a probe showed that the driver ends long loops early (llvmpipe)
  bool is_software = false;      ///< a few cores run the fragments, so few fragments are enough
  bool rounds_like_cpu = false;  ///< quotients and square roots are known to be correctly rounded
  bool compiles_slowly = true;   ///< Direct3D's compiler may be behind it, as it is for most cards

  [[nodiscard]] bool has_integers() const { return language != Language::Glsl100; }
  [[nodiscard]] bool is_gl() const { return language != Language::Wasm; }
  [[nodiscard]] bool rounds_correctly() const { return rounds_like_cpu || !is_gl(); }

  bool operator==(const Target&) const = default;
};

}  // namespace lockstep::ir
