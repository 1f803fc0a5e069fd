// What can be done with a kernel's source, without a device.

#include <emscripten/bind.h>

#include "bindings/errors.h"
#include "bindings/reports.h"
#include "lower/glsl_functions.h"
#include "runtime/saved_kernel.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;

val parameter_names(val source) {
  return guarded([&] {
    const lower::Program program{source.as<std::string>()};
    return string_list(runtime::located(program, [&] { return lower::parameters_of(program); }).names);
  });
}

val glsl_functions() { return val(lower::glsl_functions()); }

val save_kernel(val json) {
  return guarded([&] { return val(runtime::save_kernel(json.as<std::string>())); });
}

val open_kernel(val json) {
  return guarded([&] { return val(runtime::open_kernel(json.as<std::string>())); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(lockstep_sources) {
  emscripten::function("parameterNames", parameter_names);
  emscripten::function("glslFunctions", glsl_functions);
  emscripten::function("saveKernel", save_kernel);
  emscripten::function("openKernel", open_kernel);
}

}  // namespace lockstep::bindings
