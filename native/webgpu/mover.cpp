#include "webgpu/mover.h"

#include <bit>
#include <tuple>
#include <utility>

#include "webgpu/buffer.h"

namespace lockstep::webgpu {
namespace {

constexpr int64_t kWordBytes = 4;

/// The items of a dispatch run in no order, so of the moves to one position only the last may be among them.
std::vector<runtime::Move> last_to_each(std::span<const runtime::Move> moves) {
  std::vector<runtime::Move> kept;
  // A hash table of positions, at most half full. Each is there plus 1, so that 0 is a free slot.
  std::vector<int32_t> seen(std::bit_ceil(2 * moves.size()));
  const int shift = 32 - std::countr_zero(seen.size());
  for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
    size_t slot = static_cast<uint32_t>(move->to) * 0x9e3779b9U >> shift;
    while (seen[slot] != 0 && seen[slot] != move->to + 1) slot = (slot + 1) % seen.size();
    if (std::exchange(seen[slot], move->to + 1) == 0) kept.push_back(*move);
  }
  return kept;
}

}  // namespace

// The unchecked mover brings only the host's own writes, which are sound whatever else their batch reads.
Block& Mover::to_write(runtime::Buffer& target) const {
  Buffer& buffer = Buffer::of(target);
  if (is_checked_) std::ignore = buffer.to_read();  // the rest of it stays
  return buffer.to_write_part(is_checked_ ? Writing::Moved : Writing::Sent);
}

void Mover::run(Move move, std::vector<Block*> blocks, const std::array<int32_t, 8>& words) {
  const bool checks = has_check() && move != Move::Locate;
  if (checks) blocks.push_back(queue_.status());
  std::optional<Shader>& shader = shaders_[static_cast<size_t>(move)][checks ? 1 : 0];
  if (!shader) shader.emplace(queue_.host, move_shader(move, checks));
  queue_.dispatch(
      {*shader, words, blocks, move == Move::Locate, {{0, 0, words[0], 1}}, {kItemsInWorkgroup, 1}});
}

void Mover::copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) {
  Block& from = Buffer::of(source).to_read();
  Block& to = to_write(target);
  if (has_check()) return run(Move::Copy, {&from, &to}, {count / ir::kLanes, first / ir::kLanes});
  lockstep_webgpu_copy(*queue_.batch()->value, queue_.use(from), queue_.use(to),
                       static_cast<double>(first * kWordBytes), static_cast<double>(count * kWordBytes));
}

void Mover::scatter(const runtime::Buffer& source, runtime::Buffer& target,
                    std::span<const runtime::Move> moves) {
  const std::vector<runtime::Move> kept = last_to_each(moves);
  const Pool::Lease list = queue_.lease_with(kept.data(), kept.size() * sizeof(runtime::Move));
  run(Move::Scatter, {&Buffer::of(source).to_read(), &to_write(target), list.get()},
      {static_cast<int>(kept.size())});
}

void Mover::scatter_by(const runtime::Buffer& source, runtime::Buffer& target, int count, int offset,
                       std::span<const runtime::IndexList> lists) {
  const Pool::Lease places = queue_.lease(count * kWordBytes);
  for (int axis = 0; const runtime::IndexList& list : lists) {
    const auto format = static_cast<int>(list.buffer->type.layout.format);
    run(Move::Locate, {&Buffer::of(*list.buffer).to_read(), places.get()},
        {count, list.offset, list.step, format, list.extent, list.stride, axis++, offset});
  }
  Block& to = to_write(target);
  for (const Move move : {Move::Zero, Move::Claim, Move::Yield}) run(move, {&to, places.get()}, {count});
  run(Move::Place, {&Buffer::of(source).to_read(), &to, places.get()}, {count});
}

void Mover::accumulate(const runtime::List& values, const runtime::List& places, int count,
                       runtime::Buffer& target, ir::Element element, runtime::Combine combine) {
  run(Move::Accumulate,
      {&Buffer::of(*values.buffer).to_read(), &Buffer::of(*places.buffer).to_read(), &to_write(target)},
      {count, values.offset, values.step, static_cast<int>(element), places.offset, places.step,
       static_cast<int>(combine)});
}

}  // namespace lockstep::webgpu
