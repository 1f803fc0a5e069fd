#include "bindings/views.h"

#include <emscripten/bind.h>

#include <algorithm>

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
    object.set("shape", number_list(expression.shape));
    return object;
  });
}

void dense_view(val shape, int order) {
  guarded(nullptr, [&] {
    write_view(arrays::dense(numbers_of(shape), static_cast<arrays::Order>(order)), *records(1));
  });
}

void slice_view(val given) {
  guarded(nullptr, [&] {
    std::vector<arrays::Cut> cuts(given["length"].as<int>());
    for (size_t i = 0; i < cuts.size(); ++i) cuts[i] = cut_of(given[static_cast<int>(i)]);
    write_view(arrays::slice(read_view(*records(1)), cuts), *records(1));
  });
}

void transpose_view(val axes) {
  guarded(nullptr,
          [&] { write_view(arrays::transpose(read_view(*records(1)), numbers_of(axes)), *records(1)); });
}

}  // namespace

arrays::View read_view(const Record& record) {
  arrays::View view{.offset = static_cast<int>(record.offset)};
  for (int axis = 0; axis < record.rank; ++axis) {
    view.append_axis(static_cast<int>(record.shape[axis]), static_cast<int>(record.strides[axis]));
  }
  return view;
}

void write_view(const arrays::View& view, Record& record) {
  record.rank = view.rank;
  std::ranges::copy(view.shape, record.shape.begin());
  std::ranges::copy(view.strides, record.strides.begin());
  record.offset = view.offset;
}

val number_list(std::span<const double> numbers) {
  val list = val::array();
  for (const double number : numbers) list.call<void>("push", number);
  return list;
}

EMSCRIPTEN_BINDINGS(lockstep_views) {
  emscripten::function("parseType", parse_type);
  emscripten::function("denseView", dense_view);
  emscripten::function("sliceView", slice_view);
  emscripten::function("transposeView", transpose_view);
}

}  // namespace lockstep::bindings
