// Everything that JavaScript can call. web/src/engine/lockstep-native.d.ts has the types.

#include <emscripten/bind.h>
#include <emscripten/em_macros.h>

#include "bindings/device.h"
#include "bindings/errors.h"
#include "bindings/reports.h"
#include "runtime/saved_kernel.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;

int record_index(int count) {
  return static_cast<int>(reinterpret_cast<uintptr_t>(records(count)) / sizeof(double));
}

int address_of(Device& device) { return static_cast<int>(reinterpret_cast<intptr_t>(&device)); }

val parameter_names(val source) {
  const lower::Program program{source.as<std::string>()};
  return guarded(&program, [&] { return string_list(lower::parameters_of(program).names); });
}

val save_kernel(val json) {
  return guarded(nullptr, [&] { return val(runtime::save_kernel(json.as<std::string>())); });
}

val open_kernel(val json) {
  return guarded(nullptr, [&] { return val(runtime::open_kernel(json.as<std::string>())); });
}

}  // namespace

// A plain export: without eval, embind's invoker costs as much as a small kernel.
extern "C" EMSCRIPTEN_KEEPALIVE int lockstep_run(Device* device, int kernel, int delivery) {
  return device->run(kernel, delivery);
}

EMSCRIPTEN_BINDINGS(lockstep) {
  emscripten::function("records", record_index);
  emscripten::function("parameterNames", parameter_names);
  emscripten::function("saveKernel", save_kernel);
  emscripten::function("openKernel", open_kernel);

  emscripten::class_<Device>("Device")
      .constructor()
      .function("openGl", &Device::open_gl)
      .function("expose", &Device::expose)
      .function("features", &Device::features)
      .function("createKernel", &Device::create_kernel)
      .function("destroyKernel", &Device::destroy_kernel)
      .function("parameterNames", &Device::parameter_names)
      .function("setConstants", &Device::set_constants)
      .function("seedRandom", &Device::seed_random)
      .function("address", address_of)
      .function("slotsForRepeating", &Device::slots_for_repeating)
      .function("explain", &Device::explain)
      .function("describe", &Device::describe)
      .function("upload", &Device::upload)
      .function("download", &Device::download)
      .function("share", &Device::share)
      .function("zerosLike", &Device::zeros_like)
      .function("release", &Device::release)
      .function("present", &Device::present)
      .function("texture", &Device::texture)
      .function("arrays", &Device::arrays, emscripten::allow_raw_pointers());
}

}  // namespace lockstep::bindings
