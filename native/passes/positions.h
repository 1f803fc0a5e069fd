#pragma once

#include <span>

#include "ir/value.h"

namespace lockstep::passes {

/// The position in its buffer of the element of `input` at `indices`, counting from axis `first` on.
ir::Value position_of(ir::Builder& b, int input, std::span<const ir::Id> indices, int first = 0);

/// What a value of this kind takes in the CPU's memory.
int bytes_of(ir::Kind kind);

enum class PitchIn : uint8_t { Cells, Vectors };

/// The distance between the rows of an output, as `ir::lay_out` has it, for a grid whose width may be known
/// only at run time. A cell of several components fills a vector; rows of single numbers are padded to whole
/// vectors.
ir::Value output_pitch(ir::Builder& b, bool has_vector_cells, PitchIn unit);

/// Whether the lanes of `value` are the same, or are consecutive.
bool is_uniform(ir::Value value);
bool is_run(ir::Value value);

/// Whether each lane of `position` has a known place within its vector of four.
bool has_known_channels(ir::Value position);

struct VectorAndChannel {
  ir::Value vector;
  int channel;
};

/// For one such lane. The vector is counted from the position's base, so that neighbours name it in the same
/// words, and share its load.
VectorAndChannel split_position(ir::Value position);

/// The number of the pixel that `indices` name in the picture `input`. The last of them is the channel.
ir::Value pixel_of(ir::Builder& b, int input, std::span<const ir::Id> indices);

ir::Value lane_of(ir::Value value, int lane);

/// A vector of `make(lane)`; or `make(0)` alone, if `lanes` is 1.
template <typename Make>
ir::Value pack_lanes(int lanes, const Make& make) {
  const ir::Value first = make(0);
  if (lanes == 1) return first;
  ir::Ids parts = {first.id};
  for (int lane = 1; lane < lanes; ++lane) parts.push_back(make(lane).id);
  return {ir::building().emit(ir::Op::Pack, {first.type().kind, ir::kLanes}, parts)};
}

}  // namespace lockstep::passes
