#pragma once

#include <emscripten/val.h>

#include "arrays/view.h"
#include "bindings/records.h"

// Views cross into the module as records, and back as `View` objects of web/src/engine/views.ts.

namespace lockstep::bindings {

arrays::View read_view(const Record& record);
emscripten::val object_of(const arrays::View& view);

}  // namespace lockstep::bindings
