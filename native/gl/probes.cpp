#include "gl/probes.h"

#include <array>

#include "gl/program.h"
#include "gl/shaders.h"
#include "gl/texture.h"

namespace lockstep::gl {
namespace {

constexpr int kSide = 4;
constexpr int kChannels = kSide * kSide * 4;

/// Draws `program` over a small texture, and gives its channels.
template <typename Channel>
std::array<Channel, kChannels> drawn(Context& context, Program& program, const std::array<float, 4>& floats) {
  constexpr bool kIsFloat = std::is_same_v<Channel, float>;
  Texture target(context, {kIsFloat ? ir::Format::Float32 : ir::Format::Unorm8, kSide, kSide});
  target.bind_as_target();
  program.use();
  const auto words = std::bit_cast<std::array<int32_t, 4>>(floats);
  program.set_floats({words.begin(), words.end()});
  program.draw({0, 0, kSide, kSide});
  std::array<Channel, kChannels> channels = {};
  lockstep_gl_read_into(channels.data(), kIsFloat ? GL_FLOAT : GL_UNSIGNED_BYTE, kSide, kSide);
  return channels;
}

template <typename Channel>
bool counts_from(const std::array<Channel, kChannels>& channels, int first, int step) {
  for (int i = 0; i < kChannels; ++i) {
    if (channels[i] != static_cast<Channel>(first + i * step)) return false;
  }
  return true;
}

}  // namespace

Intact draw_patterns(Context& context, bool has_floats) {
  Program probe(context, pattern_shader(context.language()), {});
  Intact intact;
  intact.bytes = counts_from(drawn<uint8_t>(context, probe, {1.0F / 255, 4.0F / 255, kSide, 1}), 1, 4);
  context.check("a test pattern");
  if (!has_floats) return intact;

  constexpr int kLong = (1 << 23) + 1;  // it needs every bit of a float
  intact.floats = counts_from(drawn<float>(context, probe, {kLong, 4001, kSide, 1}), kLong, 4001);
  lockstep_gl_close_batch();  // if floats were refused, bytes will do
  return intact;
}

bool cuts_loops(Context& context) {
  constexpr float kTurns = 70000;
  Program probe(context, loop_probe_shader(context.language()), {});
  const bool is_cut = drawn<uint8_t>(context, probe, {kTurns, 0, 0, 1})[0] == 0;
  context.check("a test pattern");
  return is_cut;
}

}  // namespace lockstep::gl
