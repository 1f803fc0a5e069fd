#include "passes/share_loads.h"

#include <algorithm>

#include "analysis/counted_loop.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

// A loop is taken in chunks of `side` turns, where the workgroup is `side` tiles square. A load that is the
// same for a whole row of tiles has `side` values in a chunk, and the row has `side` tiles: so the tile in
// column c loads the value of turn c. Likewise for a column. Then all meet, and run the chunk's turns.
//
// The invariant: every tile of the workgroup makes the same turns, and so reaches the same barriers. That is
// why the loop must stand in the body itself, and be counted by numbers that no tile has to itself.

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::CountedLoop;

// What every device offers a workgroup.
constexpr int kMostSharedBytes = 16 << 10;

// On a card, in operations: a load through the cache, one from workgroup memory, and a barrier.
constexpr double kLoadCost = 16;
constexpr double kSharedLoadCost = 4;
constexpr double kBarrierCost = 64;

constexpr int kFewestChunks = 2;

// What a value depends on, a bit for each.
enum Cause : uint8_t { kColumn = 1, kRow = 2, kTurn = 4, kOther = 8 };

class LoadSharer : public Rewriter {
 public:
  LoadSharer(const Function& fn, int& shared)
      : Rewriter(fn), ranges_(analysis::find_ranges(fn)), side_(fn.workgroup.rows), shared_(shared) {}

 private:
  struct Share {
    Id load;
    int across;  // the axis of the workgroup along which it is the same
    int local = kNone;
  };

  Id rewrite(Id id) override {
    const bool is_outer_loop = old[id].op == Op::Loop && std::ranges::count(old.body.insts, id) > 0;
    const auto counted = is_outer_loop ? analysis::as_counted(old, id, ranges_) : std::nullopt;
    if (!counted || !is_long_and_common(id, *counted)) return copy(id);
    std::vector<Share> shares = choose_shares(old[id]);
    if (!pays(std::ssize(shares))) return copy(id);
    for (Share& share : shares) {
      const Type type = old[share.load].type;
      share.local = static_cast<int>(out.locals.size());
      out.locals.push_back({type.kind, side_ * side_, type.lanes, true});
      bytes_ += bytes_for(share.load);
    }
    shared_ += static_cast<int>(shares.size());
    take_in_chunks(old[id], *counted, shares);
    return kNone;
  }

  bool is_long_and_common(Id loop, const CountedLoop& counted) {
    causes_.assign(old.size(), kOther);
    for (const Id id : values_in_order(old)) {
      const Inst& inst = old[id];
      if (id == counted.counter) causes_[id] = kTurn;
      if (!is_pure(inst.op) || is_owned(inst.op)) continue;
      causes_[id] = inst.op != Op::Thread ? 0 : inst.imm == 0 ? kColumn : kRow;
      if (reads_input(inst.op)) causes_[id] = kOther;
      for (const Id arg : inst.args) causes_[id] |= causes_[arg];
    }
    const Id first = old[loop].args[old[counted.counter].imm];
    return counted.step == 1 && causes_[first] == 0 && causes_[counted.bound] == 0 &&
           ranges_[first].magnitude() <= 0x1p29 && !is_defined_within(old, loop, counted.bound) &&
           ranges_.turns[loop] >= kFewestChunks * side_;
  }

  [[nodiscard]] int bytes_for(Id load) const { return side_ * side_ * old[load].type.lanes * 4; }

  [[nodiscard]] std::vector<Share> choose_shares(const Inst& loop) const {
    std::vector<Share> shares;
    int bytes = bytes_;
    for (const Id id : loop.blocks[0].insts) {
      if (old[id].op != Op::BufferLoad || bytes + bytes_for(id) > kMostSharedBytes) continue;
      // One that is the same in every tile is left to the cache, which gives it to all of them at once.
      const int causes = causes_[old[id].args[0]];
      if (causes != (kTurn | kRow) && causes != (kTurn | kColumn)) continue;
      shares.push_back({id, (causes & kRow) != 0 ? 0 : 1});
      bytes += bytes_for(id);
    }
    return shares;
  }

  // For one chunk.
  [[nodiscard]] bool pays(int64_t loads) const {
    const double saved = static_cast<double>(loads) * (side_ * (kLoadCost - kSharedLoadCost) - kLoadCost);
    return saved > 2 * kBarrierCost;
  }

  Value place_along(int axis) { return {b.emit(Op::Invocation, kInt, {}, 2 + axis)}; }

  // Neighbouring tiles use neighbouring slots, which lie in different banks of the memory.
  Id slot_of(const Share& share, Value turn) { return (turn * side_ + place_along(1 - share.across)).id; }

  void load_shares(const Inst& loop, const CountedLoop& counted, Value chunk_start,
                   std::span<const Share> shares) {
    b.emit(Op::Barrier, kVoid);  // the last chunk's values may still be in use
    for (const int axis : {0, 1}) {
      map(counted.counter, (chunk_start + place_along(axis)).id);
      for (const Id id : loop.blocks[0].insts) {
        if ((causes_[id] & kOther) == 0) map(id, copy(id));
      }
      for (const Share& share : shares) {
        if (share.across != axis) continue;
        const Id loaded = copy(share.load);
        b.store_local(share.local, loaded, slot_of(share, place_along(axis)));
      }
    }
    b.emit(Op::Barrier, kVoid);
  }

  // The counter's place carries the start of the chunk in the outer loop, and the turn within it in the
  // inner. The original loop follows, for the turns that are left over.
  void take_in_chunks(const Inst& loop, const CountedLoop& counted, std::span<const Share> shares) {
    const int position = old[counted.counter].imm;
    const Value bound = min(max(value(counted.bound), -0x1p30), 0x1p30);
    const Value last_start = bound - (counted.bias + side_);

    Ids state = b.begin_loop(mapped(loop.args));
    const Value chunk_start{state[position]};
    b.break_if((chunk_start > last_start).id, state);
    load_shares(loop, counted, chunk_start, shares);

    state[position] = b.integer(0);
    state = b.begin_loop(state);
    const Value turn{state[position]};
    b.break_if((turn >= side_).id, state);
    state[position] = (chunk_start + turn).id;
    map(loop.carried, state);
    for (const Id id : loop.blocks[0].insts) {
      const auto share = std::ranges::find(shares, id, &Share::load);
      if (id != counted.exit)
        map(id, share == shares.end() ? copy(id) : b.load_local(share->local, slot_of(*share, turn)));
    }
    state = mapped(loop.blocks[0].yields);
    state[position] = (turn + 1).id;
    state = b.end_loop(state);

    state[position] = (chunk_start + side_).id;
    map(loop.carried, b.begin_loop(b.end_loop(state)));
    map(loop.results, b.end_loop(rewrite_block(loop.blocks[0])));
  }

  analysis::Ranges ranges_;
  int side_;
  int& shared_;
  int bytes_ = 0;
  std::vector<int> causes_;  // for the loop in hand
};

}  // namespace

int share_loads(Function& fn) {
  LOCKSTEP_PASS(fn);
  int shared = 0;
  if (fn.workgroup.columns == fn.workgroup.rows && contains(fn, fn.body, Op::Loop))
    fn = LoadSharer(fn, shared).run();
  return shared;
}

}  // namespace lockstep::passes
