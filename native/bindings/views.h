#pragma once

#include <emscripten/val.h>

#include "arrays/view.h"
#include "bindings/records.h"

namespace lockstep::bindings {

arrays::View read_view(const Record& record);
void write_view(const arrays::View& view, Record& record);

emscripten::val number_list(std::span<const double> numbers);

}  // namespace lockstep::bindings
