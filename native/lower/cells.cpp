#include "lower/cells.h"

#include "lower/builtins.h"

namespace lockstep::lower {

int count_cell_components(Context& cx) {
  if (cx.signature.graphical) {
    cx.fail("A graphical kernel cannot read this.cells",
            "compute the cells in a kernel with pipeline: true, and draw them with another");
  }
  cx.notes.learn(cx.notes.root(), kReadsCells);
  const int components = cx.notes.cell_components();
  return components == 0 && !cx.notes.is_stale() ? 1 : components;
}

Id read_cell(Context& cx, const ir::Ids& indices, int component) {
  ir::Builder& b = cx.b;
  ir::Ids offsets(3, b.number(0));
  for (int axis = 0; axis < std::ssize(indices); ++axis) {
    const Id index = b.op(Op::Trunc, indices[indices.size() - 1 - axis]);
    offsets[axis] = b.op(Op::Sub, index, thread_coordinate(cx, axis));
  }
  if (component == 0) {
    cx.fn.cell_reads.push_back(
        {ir::FaultSite::Cause::NotReached, b.span, std::string(cx.sources.text_of(b.span))});
  }
  std::vector<ir::Input>& components = cx.fn.recurrence.components;
  if (component == std::ssize(components)) components.emplace_back();
  return b.emit(Op::Cell, ir::kNumber, offsets, component);
}

}  // namespace lockstep::lower
