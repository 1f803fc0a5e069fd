#include "bindings/arrays.h"

#include <emscripten/bind.h>

#include <algorithm>

#include "arrays/place.h"
#include "arrays/reduce.h"
#include "bindings/errors.h"
#include "bindings/host.h"
#include "bindings/views.h"
#include "cpu/mover.h"
#include "gl/mover.h"

namespace lockstep::bindings {
namespace {

using arrays::Array;
using arrays::CellType;
using emscripten::val;
using Reduction = Arrays::Reduction;
using Scope = runtime::Backend::Scope;

arrays::Extreme extreme_of(Reduction reduction) {
  const bool is_min = reduction == Reduction::Min || reduction == Reduction::ArgMin;
  return is_min ? arrays::Extreme::Min : arrays::Extreme::Max;
}

/// One array, or the value and the index.
std::vector<Array> results_of(arrays::Builtins& builtins, const Array& array, Reduction reduction, int axis) {
  switch (reduction) {
    case Reduction::Sum: return {arrays::sum(builtins, array, axis)};
    case Reduction::CumulativeSum: return {arrays::cumulative_sum(builtins, array, axis)};
    case Reduction::Min:
    case Reduction::Max: return {arrays::extreme(builtins, array, axis, extreme_of(reduction))};
    case Reduction::ArgMin:
    case Reduction::ArgMax: break;
  }
  const auto [value, index] = arrays::locate_extreme(builtins, array, axis, extreme_of(reduction));
  return {value, index};
}

}  // namespace

Arrays::Arrays(runtime::Backend& backend, gl::Backend* gl, Table<runtime::BufferRef>& buffers)
    : gl_(gl), buffers_(buffers), builtins_(backend, javascript_host()) {
  if (gl != nullptr) {
    mover_ = std::make_unique<gl::Mover>(gl->context());
  } else {
    mover_ = std::make_unique<cpu::Mover>();
  }
}

void Arrays::allocate(int type) {
  guarded(nullptr, [&] {
    const Scope scope(builtins_.backend);
    deliver(arrays::allocate(builtins_.backend, static_cast<CellType>(type), read_view(*records(1))));
  });
}

void Arrays::convert(int type) {
  guarded(nullptr, [&] {
    const Scope scope(builtins_.backend);
    const Record* list = records(2);
    const runtime::BufferRef& buffer = buffers_[static_cast<int>(list[1].value)];
    runtime::require_contents(*buffer);
    arrays::Operand source = arrays::Operand::of(buffer);
    if (static_cast<Record::Kind>(list[1].kind) == Record::Kind::View) {
      source = arrays::Operand::of({buffer, arrays::type_of(buffer->type.element), read_view(list[1])});
    }
    deliver(builtins_.convert(source, static_cast<CellType>(type), read_view(list[0])));
  });
}

bool Arrays::is_lost(int buffer) {
  if (gl_ == nullptr) return false;
  return buffers_[buffer]->is_lost() || !gl_->context().still_has(gl_->context().generation());
}

void Arrays::upload(int buffer) {
  guarded(nullptr, [&] {
    const Scope scope(builtins_.backend);
    runtime::require_contents(*buffers_[buffer]);
    builtins_.backend.upload(0, *buffers_[buffer]);
  });
}

void Arrays::place(int type, int values) {
  guarded(nullptr, [&] {
    const Scope scope(builtins_.backend);
    arrays::place(builtins_, *mover_, buffers_[values], read(type));
  });
}

void Arrays::scatter(int buffer, int values, val positions) {
  guarded(nullptr, [&] {
    const Scope scope(builtins_.backend);
    runtime::require_contents(*buffers_[buffer]);
    const int count = buffers_[values]->type.layout.shape[0];
    for (int first = 0; first < count; first += arrays::kMovesAtOnce) {
      std::vector<int32_t> targets(std::min(count - first, arrays::kMovesAtOnce));
      val(emscripten::typed_memory_view(targets.size(), targets.data()))
          .call<void>("set",
                      positions.call<val>("subarray", first, first + static_cast<int>(targets.size())));
      std::vector<arrays::Move> moves(targets.size());
      for (size_t i = 0; i < moves.size(); ++i) moves[i] = {first + static_cast<int>(i), targets[i]};
      mover_->scatter(*buffers_[values], *buffers_[buffer], moves);
    }
  });
}

val Arrays::reduce_all(int type, int reduction) {
  return guarded(nullptr, [&] {
    const Scope scope(builtins_.backend);
    const Array array = read(type);
    const auto which = static_cast<Reduction>(reduction);
    std::vector<double> numbers;
    if (which == Reduction::Sum) {
      numbers.push_back(arrays::total(builtins_, array));
    } else {
      for (const Array& result : results_of(builtins_, array, which, arrays::kAllAxes)) {
        numbers.push_back(arrays::first_of(builtins_, result));
      }
    }
    return number_list(numbers);
  });
}

void Arrays::reduce(int type, int reduction, val axis) {
  guarded(nullptr, [&] {
    const Scope scope(builtins_.backend);
    const Array array = read(type);
    const int along =
        axis.isUndefined() ? arrays::kAllAxes : arrays::checked_axis(array.view, axis.as<double>());
    const std::vector<Array> results = results_of(builtins_, array, static_cast<Reduction>(reduction), along);
    for (size_t i = 0; i < results.size(); ++i) deliver(results[i], static_cast<int>(i));
    write_view(results.front().view, records(3)[results.size()]);
  });
}

Array Arrays::read(int type) const {
  const Record& record = *records(1);
  const runtime::BufferRef& storage = buffers_[static_cast<int>(record.value)];
  runtime::require_contents(*storage);
  return {storage, static_cast<CellType>(type), read_view(record)};
}

void Arrays::deliver(const Array& array, int record) {
  records(record + 1)[record].write(array.storage->type, buffers_.add(array.storage));
}

EMSCRIPTEN_BINDINGS(lockstep_arrays) {
  emscripten::class_<Arrays>("Arrays")
      .function("allocate", &Arrays::allocate)
      .function("convert", &Arrays::convert)
      .function("isLost", &Arrays::is_lost)
      .function("upload", &Arrays::upload)
      .function("place", &Arrays::place)
      .function("scatter", &Arrays::scatter)
      .function("reduceAll", &Arrays::reduce_all)
      .function("reduce", &Arrays::reduce);
}

}  // namespace lockstep::bindings
