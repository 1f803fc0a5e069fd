#include "bindings/device.h"

#include <emscripten/bind.h>

#include "bindings/errors.h"
#include "bindings/host.h"
#include "bindings/objects.h"
#include "bindings/reports.h"
#include "bindings/submit.h"
#include "cpu/backend.h"
#include "runtime/confirmation.h"
#include "runtime/saved_kernel.h"

namespace lockstep::bindings {

using emscripten::val;

Device::Device() : backend_(&cpu::Backend::shared(javascript_host())) {}

void Device::open_gl(val context, int version, bool is_borrowed) {
  guarded([&] {
    gl_ = std::make_unique<gl::Backend>(
        context, version, is_borrowed ? gl::Sharing::Borrowed : gl::Sharing::Private, javascript_host());
    backend_ = gl_.get();
  });
}

// Instances on one source share a backend, so that the results of each are at home in the others.
void Device::open_webgpu(int number, runtime::HostValue source) {
  static std::vector<std::pair<int, std::weak_ptr<webgpu::Backend>>> open;
  runtime::HostRef held = adopt(source);
  std::erase_if(open, [](const auto& entry) { return entry.second.expired(); });
  for (const auto& [known, backend] : open) {
    if (known == number) webgpu_ = backend.lock();
  }
  if (!webgpu_)
    open.emplace_back(number,
                      webgpu_ = std::make_shared<webgpu::Backend>(std::move(held), javascript_host()));
  backend_ = webgpu_.get();
}

void Device::expose() {
  if (gl_) gl_->context().expose();
}

val Device::features() { return features_of(backend_->traits()); }

int Device::create_kernel(val definition) {
  return guarded([&] {
    auto [program, settings] = runtime::read_definition(definition.as<std::string>());
    return objects().kernels.add(std::make_shared<runtime::Kernel>(std::move(program), settings, *backend_,
                                                                   cpu::Backend::shared(javascript_host())));
  });
}

int Device::present(int storage, runtime::HostValue context) {
  return submit(true, [&](runtime::Pending& pending) {
    pending.visit.go_to(*backend_);
    runtime::Buffer& picture = *objects().storages[storage]->buffer();
    if (gl_) return gl_->present(picture);
    webgpu_->present(picture, context);
    runtime::confirm(*backend_, pending);
  });
}

runtime::HostValue Device::block(int storage) {
  return guarded([&] {
    const runtime::Visit visit(*backend_);
    return objects().storages[storage]->buffer()->address();
  });
}

val Device::texture(int storage) {
  if (!gl_) return val::null();
  return val::take_ownership(lockstep_gl_texture_object(objects().storages[storage]->address()));
}

arrays::BuiltinForms& Device::builtins() {
  if (!builtins_) builtins_ = std::make_unique<arrays::BuiltinForms>(*backend_);
  return *builtins_;
}

namespace {

// JavaScript holds a device by its address. Embind's classes would add 4 kB to the script for the same.
Device& device_at(intptr_t address) { return *reinterpret_cast<Device*>(address); }  // NOLINT(*-int-to-ptr)

template <auto kMember>
struct ByAddress;

template <typename Result, typename... Arguments, Result (Device::*kMember)(Arguments...)>
struct ByAddress<kMember> {
  static Result call(intptr_t device, Arguments... arguments) {
    return (device_at(device).*kMember)(std::move(arguments)...);
  }
};

intptr_t new_device() { return reinterpret_cast<intptr_t>(std::make_unique<Device>().release()); }

void delete_device(intptr_t address) { std::default_delete<Device>()(&device_at(address)); }

}  // namespace

EMSCRIPTEN_BINDINGS(lockstep_device) {
  emscripten::function("newDevice", new_device);
  emscripten::function("deleteDevice", delete_device);
  emscripten::function("openGl", ByAddress<&Device::open_gl>::call);
  emscripten::function("openWebGpu", ByAddress<&Device::open_webgpu>::call);
  emscripten::function("expose", ByAddress<&Device::expose>::call);
  emscripten::function("features", ByAddress<&Device::features>::call);
  emscripten::function("createKernel", ByAddress<&Device::create_kernel>::call);
  emscripten::function("present", ByAddress<&Device::present>::call);
  emscripten::function("texture", ByAddress<&Device::texture>::call);
  emscripten::function("block", ByAddress<&Device::block>::call);
}

}  // namespace lockstep::bindings
