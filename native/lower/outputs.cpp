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

/// `index` without the steps that change nothing at these sizes, such as adding `0 * this.output.x`.
/// Where sizes are constants, the builder has folded them away.
Id without_idle_steps(Context& cx, Id index) {
  const Op op = cx.b[index].op;
  if (op == Op::LocalLoad) cx.sizes.miss_constant();
  const bool commutes = op == Op::Add || op == Op::Mul;
  if ((!commutes && op != Op::Sub && op != Op::Div) || cx.sizes.peek(index)) return index;
  const Id identity = cx.b.number(op == Op::Add || op == Op::Sub ? 0 : 1);
  for (int side = commutes ? 0 : 1; side < 2; ++side) {
    const ir::Ids& operands = cx.b[index].args;
    if (cx.settle(cx.b.op(Op::Equal, operands[side], identity)) == 1.0) return operands[1 - side];
  }
  return index;
}

/// `return matrix[i]` may mean a row, as in JavaScript, or one number read flat, as in GPU.js.
/// It is a row if that is a vector, unless the grid is one that walks over the whole matrix.
/// The rule is settled as a whole, so that sizes may change for as long as its outcome does not.
bool is_vector_row(Context& cx, const Object& row) {
  ir::Builder& b = cx.b;
  if (!is_dense(cx, row)) return false;
  const int rank = cx.signature.inputs[row.input].layout.rank;
  if (static_cast<int>(row.indices.size()) != rank - 1) return false;
  const Id width = input_length(cx, row);
  Id is_vector = is_within(cx, b.op(Op::Sub, width, b.number(2)), b.number(kMostComponents - 1));
  if (row.indices.empty() || cx.sizes.peek(is_vector) == 0.0) return cx.settle(is_vector) == 1.0;

  Id index = row.indices.back();
  for (Id longer = ir::kNone; index != longer;) index = without_idle_steps(cx, longer = index);
  if (b[index].op != Op::Load) {
    Id elements = b.number(1);
    Id cells = elements;
    for (int axis = 0; axis < rank; ++axis)
      elements = b.op(Op::Mul, elements, b.extent(ir::kNumber, row.input, axis));
    for (int axis = 0; axis < 3; ++axis) cells = b.op(Op::Mul, cells, b.grid_size(ir::kNumber, axis));
    is_vector = b.op(Op::And, is_vector, b.op(Op::Not, b.op(Op::Equal, elements, cells)));
  }
  if (b[index].op == Op::Thread && b[index].imm == 0) {
    const Id rows = b.extent(ir::kNumber, row.input, rank - 2);
    is_vector = b.op(Op::And, is_vector, b.op(Op::LessEqual, b.grid_size(ir::kNumber, 0), rows));
  }
  return cx.settle(is_vector) == 1.0;
}

/// How many components `value` has as a vector, or 0 if it is to be read as a number.
int count_components(Context& cx, const Value& value) {
  if ((value.kinds & kObject) == 0 || (value.kinds & (kNumber | kBoolean)) != 0) return 0;
  int components = -1;
  inspect(cx, value, [&](Object& object, Id) {
    if (object.is_resizable) {
      cx.fail(
          format("{} must have a length that is known at compile time to be returned", {cx.quote(cx.b.span)}),
          "return its elements in a literal, as in [v[0], v[1]]");
    }
    const bool is_vector =
        object.is_local_array() || (object.kind == Kind::Input && is_vector_row(cx, object));
    const int count = is_vector ? fixed_length(cx, as_object(object)).value_or(0) : 0;
    if (is_vector && (count < 1 || count > kMostComponents)) {
      cx.fail(format("{} has {} elements, but a cell holds a number or 2 to 4 of them",
                     {cx.quote(cx.b.span), std::to_string(count)}),
              "give the output another axis, and return one element");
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
  if (&output == cx.outputs.data()) cx.notes.learn_cell_components(output.components);
  for (int i = 0; i < output.components; ++i) {
    const Value part = count == 0 ? value : get_element(cx, value, cx.b.number(i));
    assign(cx, *output.slots[i], as_number(to_number(cx, part)));
  }
}

void paint(Context& cx, const Values& arguments) {
  Values channels = arguments;
  if (arguments.size() == 1 && (arguments[0].kinds & kObject) != 0) {
    Value pixel = arguments[0];
    const Object* image = known(pixel, Kind::Input);
    if (image != nullptr && is_dense(cx, *image) && cx.signature.inputs[image->input].vector_cells) {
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
  if (returns_nothing(cx, node) || cx.has_called_color) return discard(cx, node);
  if (node.kind == NodeKind::Conditional)
    return run_arms(cx, node, [&](const Node& arm) { write_result(cx, arm); });
  if (node.kind != NodeKind::Sequence) {
    const Value value = evaluate(cx, node);
    if (!cx.signature.graphical) return write(cx, cx.outputs[0], value);
    if (value.kinds == kObject && !cx.has_called_color) paint(cx, {value});
    return;
  }
  for (size_t i = 0; i + 1 < node.children.size(); ++i) discard(cx, node[i]);
  write_result(cx, *node.children.back());
}

void write_colour(Context& cx, const Values& arguments) {
  if (!cx.signature.graphical) cx.fail("this.color needs a graphical kernel", "set graphical: true");
  cx.has_called_color = true;
  paint(cx, arguments);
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
