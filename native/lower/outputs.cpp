#include "lower/outputs.h"

#include <algorithm>

#include "lower/builtins.h"
#include "lower/expressions.h"
#include "lower/inputs.h"
#include "lower/members.h"
#include "lower/scopes.h"
#include "lower/values.h"

namespace lockstep::lower {
namespace {

using Kind = Object::Kind;

constexpr int kMostComponents = 4;

/// `return matrix[i]` may mean a row, as in JavaScript, or one number read flat, as in GPU.js.
/// It is a row if that is a vector, unless the grid is one that walks over the whole matrix.
bool is_vector_row(const Context& cx, const Object& row) {
  const ir::Layout& layout = cx.signature.inputs[row.input].layout;
  if (static_cast<int>(row.indices.size()) != layout.rank - 1) return false;
  const int width = layout.shape[layout.rank - 1];
  if (width < 2 || width > kMostComponents) return false;
  if (row.indices.empty() || cx.b[row.indices.back()].op == Op::Load) return true;

  double elements = 1;
  for (int axis = 0; axis < layout.rank; ++axis) elements *= layout.shape[axis];
  const auto [x, y, z] = cx.signature.grid.size;
  const bool outruns_rows = cx.b[row.indices.back()].op == Op::Thread && cx.b[row.indices.back()].imm == 0 &&
                            x > layout.shape[layout.rank - 2];
  return !outruns_rows && elements != 1.0 * x * y * z;
}

/// How many components `value` has as a vector, or 0 if it is to be read as a number.
int count_components(Context& cx, const Value& value) {
  if ((value.kinds & kObject) == 0 || (value.kinds & (kNumber | kBoolean)) != 0) return 0;
  int components = -1;
  inspect(cx, value, [&](Object& object, Id when) {
    int count = object.is_local_array() ? object.length : 0;
    if (object.is_resizable) {
      cx.fail(
          format("{} must have a length that is known at compile time to be returned", {cx.quote(cx.b.span)}),
          "return its elements in a literal, as in [v[0], v[1]]");
    }
    if (object.is_local_array() && (count < 1 || count > kMostComponents)) {
      cx.fail(format("{} has {} elements, but a cell holds a number or 2 to 4 of them",
                     {cx.quote(cx.b.span), std::to_string(count)}),
              "give the output another axis, and return one element");
    }
    if (object.kind == Kind::Input && is_vector_row(cx, object)) {
      count = cx.signature.inputs[object.input].layout.shape[object.indices.size()];
      // Where sizes are dynamic, a later call may bring rows of another length.
      const Id length = input_length(cx, object);
      const Id differs = cx.b.op(Op::Not, cx.b.op(Op::Equal, length, cx.b.number(count)));
      fault_out_of_bounds(cx, cx.b.op(Op::And, when, differs), length);
    }
    if (components >= 0 && components != count) {
      cx.fail(format("{} must have the same length in every cell", {cx.quote(cx.b.span)}));
    }
    components = count;
    return cx.null();
  });
  return components;
}

void write(Context& cx, Output& output, const Value& value) {
  cx.subject = cx.b.span;
  const int count = count_components(cx, value);
  if (value.kinds == 0) return;
  if (output.components != 0 && output.components != std::max(count, 1)) {
    cx.fail(
        format("{} has {} numbers, but another path returns {}",
               {cx.quote(cx.b.span), std::to_string(std::max(count, 1)), std::to_string(output.components)}),
        "every cell must have the same shape");
  }
  output.components = std::max(count, 1);
  for (int i = 0; i < output.components; ++i) {
    const Value part = count == 0 ? value : get_element(cx, value, cx.b.number(i));
    assign(cx, *output.slots[i], as_number(to_number(cx, part)));
  }
}

/// Minifiers write a path that returns nothing as one that returns `void 0`.
bool returns_nothing(const Context& cx, const Node& node) {
  if (node.is_name("undefined")) return find_variable(cx, node.text) == nullptr;
  return node.kind == NodeKind::Unary && node.text == "void";
}

}  // namespace

void begin_outputs(Context& cx) {
  for (const Source& source : cx.sources.all()) {
    if (source.role != Source::Role::Kernel && source.role != Source::Role::Mapped) continue;
    for (Slot*& slot : cx.outputs.emplace_back().slots) slot = &make_slot(cx, as_number(cx.b.number(0)));
  }
  if (!cx.signature.graphical) return;
  cx.outputs[0].components = kMostComponents;
  assign(cx, *cx.outputs[0].slots[3], as_number(cx.b.number(1)));
}

void write_result(Context& cx, const Node& node) {
  const Visit visit(cx, node);
  if (cx.signature.graphical || returns_nothing(cx, node)) return discard(cx, node);
  if (node.kind == NodeKind::Conditional)
    return run_arms(cx, node, [&](const Node& arm) { write_result(cx, arm); });
  if (node.kind != NodeKind::Sequence) return write(cx, cx.outputs[0], evaluate(cx, node));
  for (size_t i = 0; i + 1 < node.children.size(); ++i) discard(cx, node[i]);
  write_result(cx, *node.children.back());
}

void write_colour(Context& cx, const Values& arguments) {
  if (!cx.signature.graphical) cx.fail("this.color needs a graphical kernel", "set graphical: true");
  Values channels = arguments;
  if (arguments.size() == 1 && (arguments[0].kinds & kObject) != 0) {
    Value pixel = arguments[0];
    const Object* image = known(pixel, Kind::Input);
    if (image != nullptr && cx.signature.inputs[image->input].vector_cells) {
      for (const int axis : {1, 0}) pixel = get_element(cx, pixel, thread_coordinate(cx, axis));
    }
    channels = elements_of(cx, pixel);
  }
  if (channels.empty() || channels.size() > kMostComponents) {
    cx.defer({"this.color takes 1 to 4 numbers: red, green, blue and alpha", cx.b.span});
  }
  for (size_t i = 0; i < kMostComponents; ++i) {
    const bool is_given =
        i < channels.size() && (channels[i].kinds != kUndefined || channels[i].complaint != nullptr);
    assign(cx, *cx.outputs[0].slots[i],
           as_number(is_given ? to_number(cx, channels[i]) : cx.b.number(i == 3 ? 1 : 0)));
  }
}

void write_mapped_outputs(Context& cx, const Node& function, const Value& value) {
  const int index = static_cast<int>(function.span.source);
  const Source& called = cx.sources.all()[index];
  if (called.role != Source::Role::Mapped || &function != cx.sources.tree(index) || value.kinds == kUndefined)
    return;
  for (const Source& source : cx.sources.all()) {
    if (source.role == Source::Role::Mapped && source.name == called.name)
      write(cx, cx.outputs[source.output], value);
  }
}

void finish_outputs(Context& cx, const Program& program) {
  ir::Ids yields;
  for (size_t i = 0; i < cx.outputs.size(); ++i) {
    const int components = std::max(cx.outputs[i].components, 1);
    cx.fn.outputs.push_back({i == 0 ? "" : program.mapped[i - 1].key, components});
    for (int part = 0; part < components; ++part) yields.push_back(read(cx, *cx.outputs[i].slots[part]).id);
  }
  cx.b.finish(yields);
}

}  // namespace lockstep::lower
