#include "passes/launch_fragments.h"

#include "ir/rewriter.h"
#include "math/primitives.h"
#include "passes/float_bytes.h"
#include "passes/observer.h"
#include "passes/positions.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class FragmentLauncher : public Rewriter {
 public:
  FragmentLauncher(const Function& fn, const Target& target, Format format, bool wrapped)
      : Rewriter(fn),
        target_(target),
        format_(format),
        wrapped_(wrapped),
        has_vector_cells_(fn.outputs[0].components > 1) {}

 private:
  Ids rewrite_block(const Block& block) override {
    if (&block != &old.body) return Rewriter::rewrite_block(block);
    const Value column = find_column_and_place_rows();
    const Value last = size(0) - 1;
    const bool is_bytes = format_ == Format::FloatBytes;
    if (has_vector_cells_) {
      const Ids components = run_at(is_bytes ? column >> 2 : column);
      return as_texels(components, column & 3);
    }
    if (is_bytes) return as_texels(run_at(min(column, last)), column);
    return old.tile.width > 1 ? run_at(column * kLanes) : run_lane_by_lane(column * kLanes, last);
  }

  Value size(int axis) { return {b.grid_size(kInt, axis)}; }

  // Fragments beyond the grid repeat its last tile. A GPU runs them even outside the viewport, to fill
  // a block, and a coordinate that the kernel does not expect could keep one of its loops from ending.
  Value find_column_and_place_rows() {
    const Grid& grid = old.signature.grid;
    const Value vectors = output_pitch(b, has_vector_cells_, PitchIn::Vectors);
    const int texels_per_vector = kLanes / elements_per_texel(format_);
    const Value columns = vectors * texels_per_vector;
    const Value height = size(1);
    const Value rows =
        old.tile.rows > 1 ? apply(Op::QuotU, height + (old.tile.rows - 1), old.tile.rows) : height * size(2);
    Value column{b.emit(Op::Invocation, kInt, {}, 0)};
    Value row{b.emit(Op::Invocation, kInt, {}, 1)};
    if (wrapped_) {
      const Value index = row * Value{b.param(kInt, {Param::Source::TargetWidth})} + column;
      const Value texel = apply(Op::MinU, index, columns * rows - 1);
      column = grid.rank == 1 ? texel : apply(Op::RemU, texel, columns);
      row = apply(Op::QuotU, texel, columns);
    } else {
      column = apply(Op::MinU, column, columns - 1);
      row = apply(Op::MinU, row, rows - 1);
    }
    if (old.tile.rows > 1) row = min(row * old.tile.rows, height - old.tile.rows);
    place(1, grid.rank == 1 ? b.integer(0) : grid.rank == 2 ? row.id : apply(Op::RemU, row, height).id);
    place(2, grid.rank == 3 ? apply(Op::QuotU, row, height).id : b.integer(0));
    return column;
  }

  void place(int axis, Id coordinate) { map_leaves(Op::Thread, axis, coordinate); }

  Ids run_at(Value x) {
    place(0, x.id);
    return Rewriter::rewrite_block(old.body);
  }

  Ids run_lane_by_lane(Value first, Value last) {
    Ids state;
    for (const Id yield : old.body.yields) state.push_back(b.constant({old[yield].type.kind, kLanes}, 0));
    state.push_back(b.integer(0));
    state = b.begin_loop(state);
    const Value lane{state.back()};
    b.break_if((lane >= kLanes).id, {state.begin(), state.end() - 1});
    const Ids cell = run_at(min(first + lane, last));
    const Value is_lane = equal(lane, Value{b.emit(Op::Ramp, {Kind::Int, kLanes}, {b.integer(0)}, 1)});
    for (size_t i = 0; i < cell.size(); ++i) state[i] = b.select(is_lane.id, cell[i], state[i]);
    state.back() = (lane + 1).id;
    return b.end_loop(state);
  }

  // Where a texel holds one float, `component` says which of a cell's it is.
  Ids as_texels(const Ids& yields, Value component) {
    Ids texels;
    auto next = yields.begin();
    for (const Output& output : old.outputs) {
      const auto part = [&](int i) { return Value{next[std::min(i, output.components - 1)]}; };
      if (format_ == Format::FloatBytes) {
        Value chosen = part(0);
        for (int i = 1; i < output.components; ++i) chosen = select(equal(component, i), part(i), chosen);
        texels.push_back(encode_float_bytes(chosen, target_).id);
      } else {
        texels.push_back(pack_lanes(kLanes, part).id);
      }
      next += output.components;
    }
    return texels;
  }

  // GLSL ES 1.00 declares the outputs mediump, and a driver may then compute what it stores in 16 bits.
  // It cannot where the last operation takes a highp uniform.
  Ids finish(Ids texels) override {
    if (target_.language != Language::Glsl100 || format_ != Format::Float32) return texels;
    for (Id& texel : texels) texel = math::opaque(target_, {texel}).id;
    return texels;
  }

  const Target& target_;
  Format format_;
  bool wrapped_;
  bool has_vector_cells_;
};

}  // namespace

void launch_fragments(Function& fn, const Target& target, Format format, bool wrapped) {
  LOCKSTEP_PASS(fn);
  fn = FragmentLauncher(fn, target, format, wrapped).run();
}

}  // namespace lockstep::passes
