#include "bindings/views.h"

#include <emscripten/bind.h>

#include "arrays/type_expression.h"
#include "bindings/errors.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;

std::vector<double> numbers_of(const val& list) {
  std::vector<double> numbers(list["length"].as<int>());
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = list[static_cast<int>(i)].as<double>();
  return numbers;
}

template <typename Number>
val list_of(std::span<const Number> numbers) {
  val list = val::array();
  for (const Number number : numbers) list.call<void>("push", static_cast<double>(number));
  return list;
}

arrays::Cut cut_of(const val& given) {
  if (given.isNumber()) return {.start = given.as<double>(), .is_index = true};
  const auto part = [&](int i) {
    return given[i].isNumber() ? std::optional(given[i].as<double>()) : std::nullopt;
  };
  return {part(0), part(1), part(2)};
}

val parse_type(val text) {
  return guarded(nullptr, [&] {
    const arrays::TypeExpression expression = arrays::parse_type_expression(text.as<std::string>());
    val object = val::object();
    object.set("type", std::string(arrays::name_of(expression.type)));
    object.set("shape", list_of<double>(expression.shape));
    return object;
  });
}

val dense_view(val shape, int order) {
  return guarded(nullptr, [&] {
    return object_of(arrays::dense(numbers_of(shape), static_cast<arrays::Order>(order)));
  });
}

val slice_view(val given) {
  return guarded(nullptr, [&] {
    std::vector<arrays::Cut> cuts(given["length"].as<int>());
    for (size_t i = 0; i < cuts.size(); ++i) cuts[i] = cut_of(given[static_cast<int>(i)]);
    return object_of(arrays::slice(read_view(*records(1)), cuts));
  });
}

val transpose_view(val axes) {
  return guarded(nullptr,
                 [&] { return object_of(arrays::transpose(read_view(*records(1)), numbers_of(axes))); });
}

}  // namespace

arrays::View read_view(const Record& record) {
  arrays::View view{.offset = static_cast<int>(record.offset)};
  for (int axis = 0; axis < record.rank; ++axis) {
    view.append_axis(static_cast<int>(record.shape[axis]), static_cast<int>(record.strides[axis]));
  }
  return view;
}

val object_of(const arrays::View& view) {
  val object = val::object();
  object.set("shape", list_of(std::span(view.shape).first(view.rank)));
  object.set("strides", list_of(std::span(view.strides).first(view.rank)));
  object.set("offset", view.offset);
  return object;
}

EMSCRIPTEN_BINDINGS(lockstep_views) {
  emscripten::function("parseType", parse_type);
  emscripten::function("denseView", dense_view);
  emscripten::function("sliceView", slice_view);
  emscripten::function("transposeView", transpose_view);
}

}  // namespace lockstep::bindings
