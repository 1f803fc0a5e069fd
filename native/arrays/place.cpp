#include "arrays/place.h"

#include <algorithm>
#include <cstdlib>

#include "arrays/sources.h"
#include "runtime/confirmation.h"

namespace lockstep::arrays {
namespace {

/// On a GPU, moving one cell as a point costs about as much as merging this many.
constexpr int kMergesPerMove = 32;

/// Fewer cells do not repay the compiling of a merge.
constexpr int kMinMergedCells = 1024;

/// The elements of a storage from a view's lowest to its highest.
struct Reach {
  int first;
  int end;
};

Reach reach_of(const View& view) {
  Reach reach{view.offset, view.offset + 1};
  for (int axis = 0; axis < view.rank; ++axis) {
    (view.strides[axis] < 0 ? reach.first : reach.end) += (view.shape[axis] - 1) * view.strides[axis];
  }
  return reach;
}

int round_up(int count) { return static_cast<int>(ir::padded(count)); }

bool sees_all(const Array& array) {
  return is_contiguous(array.view) && array.view.cells() == array.storage->type().layout.shape[0];
}

void move_cells(runtime::Mover& mover, const runtime::Buffer& values, const View& source,
                const Array& target) {
  std::vector<runtime::Move> moves;
  const int cells = source.cells();
  const int last_axis = source.rank - 1;
  const int row_length = source.shape[last_axis];
  for (int row = 0; row < cells; row += row_length) {
    const runtime::Move first{source.position_of(row), target.view.position_of(row)};
    for (int i = 0; i < row_length; ++i) {
      if (moves.size() == kCellsAtOnce) {
        mover.scatter(values, *target.storage->buffer(), moves);
        moves.clear();
      }
      moves.push_back(
          {first.from + i * source.strides[last_axis], first.to + i * target.view.strides[last_axis]});
    }
  }
  mover.scatter(values, *target.storage->buffer(), moves);
}

// A view is cut from a dense array, so each stride exceeds all that the smaller ones reach. Dividing by them
// in turn therefore finds the one cell that an element can be.
void merge_cells(Builtins& builtins, Operand values, const Array& target) {
  const View& view = target.view;
  const Reach reach = reach_of(view);
  const int lead = reach.first % ir::kLanes;
  View old{.offset = reach.first - lead};
  old.append_axis(round_up(reach.end) - old.offset, 1);

  const auto stride_of = [&](const MergeAxis& walked) { return std::abs(view.strides[walked.axis]); };
  std::vector<MergeAxis> axes;
  for (int axis = 0; axis < view.rank; ++axis) {
    if (view.shape[axis] == 1) continue;
    const MergeAxis walked{axis, view.strides[axis] < 0};
    const auto is_finer = [&](const MergeAxis& other) { return stride_of(other) < stride_of(walked); };
    axes.insert(std::ranges::find_if(axes, is_finer), walked);
  }

  std::vector<Operand> operands;
  operands.push_back(std::move(values));
  operands.emplace_back(Array{target.storage, old});
  operands.push_back(Operand::whole(lead, 0));
  for (const MergeAxis& walked : axes) operands.emplace_back(stride_of(walked));
  const Array merged = builtins.run(merge_source(view.rank, axes), operands, target.type(), old.cells());
  runtime::mover_for(*target.storage)
      .copy(*merged.storage->buffer(), *target.storage->buffer(), old.offset, old.cells());
}

}  // namespace

void place(BuiltinForms& forms, const runtime::Argument& values, const Array& target,
           runtime::Pending& pending) {
  const Array source = Array::of(values);
  runtime::Storage& storage = *target.storage;
  if (source.storage->has_mirror() && storage.has_mirror()) {
    forms.backend.host.copy(source.storage->mirror(), layout_of(source.view), storage.mirror(),
                            layout_of(target.view));
    return storage.note_mirror_written();
  }

  Builtins builtins(forms, pending);
  runtime::Mover& mover = runtime::mover_for(storage);
  const int cells = source.view.cells();
  const Reach reach = reach_of(target.view);
  const bool is_dense = cells >= kMinMergedCells && (reach.end - reach.first) / kMergesPerMove <= cells;

  // The choice ignores the offset, so that a new one never needs another shader.
  if (sees_all(target) && (is_dense || is_contiguous(source.view))) {
    const Array list =
        is_contiguous(source.view) ? source : builtins.copy_of(Operand::like(values), target.type());
    runtime::Buffer& fresh = *list.storage->buffer();
    if (!storage.buffer()->trade_with(fresh)) mover.copy(fresh, *storage.buffer(), 0, round_up(cells));
  } else if (is_dense && source.view.rank <= kMostMergedAxes && builtins.is_gpu()) {
    merge_cells(builtins, Operand::like(values), target);
  } else {
    move_cells(mover, *source.storage->buffer(), source.view, target);
  }
  runtime::note_write(target.storage, pending);
}

}  // namespace lockstep::arrays
