// Type expressions and views. A view is the first record, and what is made of it replaces it.

#include <emscripten/bind.h>

#include "arrays/type_expression.h"
#include "bindings/errors.h"
#include "bindings/records.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;

std::vector<double> numbers_of(const val& list) {
  std::vector<double> numbers(list["length"].as<int>());
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = list[static_cast<int>(i)].as<double>();
  return numbers;
}

arrays::Cut cut_of(const val& given) {
  if (given.isNumber()) return {.start = given.as<double>(), .is_index = true};
  const auto part = [&](int i) {
    return given[i].isNumber() ? std::optional(given[i].as<double>()) : std::nullopt;
  };
  return {part(0), part(1), part(2)};
}

val parse_type(val text) {
  return guarded([&] {
    const arrays::TypeExpression expression = arrays::parse_type_expression(text.as<std::string>());
    val object = val::object();
    object.set("type", std::string(arrays::name_of(expression.type)));
    const val shape = val::array();
    for (const double size : expression.shape) shape.call<void>("push", size);
    object.set("shape", shape);
    return object;
  });
}

void dense_view(val shape, int order) {
  guarded([&] { records()->write(arrays::dense(numbers_of(shape), static_cast<arrays::Order>(order))); });
}

void slice_view(val given) {
  guarded([&] {
    std::vector<arrays::Cut> cuts(given["length"].as<int>());
    for (size_t i = 0; i < cuts.size(); ++i) cuts[i] = cut_of(given[static_cast<int>(i)]);
    records()->write(arrays::slice(records()->view(), cuts));
  });
}

void transpose_view(val axes) {
  guarded([&] { records()->write(arrays::transpose(records()->view(), numbers_of(axes))); });
}

/// False if it needs a copy.
bool reshape_view(val shape) {
  return guarded([&] {
    const arrays::View view = records()->view();
    records()->write(arrays::reshape(view, numbers_of(shape)));
    return view.cells() == 0 || is_contiguous(view);
  });
}

/// Each of so many views is broadcast, and their common shape follows them.
void broadcast_views(int count) {
  guarded([&] {
    Record* const views = records(count + 1);
    arrays::View shape = arrays::list_of(1);
    for (int i = 0; i < count; ++i) shape = common_shape(shape, views[i].view());
    for (int i = 0; i < count; ++i) views[i].write(broadcast(views[i].view(), shape));
    views[count].write(shape);
  });
}

void refuse_index(int axis, double index) {
  guarded([&] { arrays::refuse_index(records()->view(), axis, index); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(lockstep_views) {
  emscripten::function("parseType", parse_type);
  emscripten::function("denseView", dense_view);
  emscripten::function("sliceView", slice_view);
  emscripten::function("transposeView", transpose_view);
  emscripten::function("reshapeView", reshape_view);
  emscripten::function("broadcastViews", broadcast_views);
  emscripten::function("refuseIndex", refuse_index);
}

}  // namespace lockstep::bindings
