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
namespace {

int address_of(Device& device) { return static_cast<int>(reinterpret_cast<intptr_t>(&device)); }

}  // namespace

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

EMSCRIPTEN_BINDINGS(lockstep_device) {
  emscripten::class_<Device>("Device")
      .constructor()
      .function("openGl", &Device::open_gl)
      .function("openWebGpu", &Device::open_webgpu)
      .function("expose", &Device::expose)
      .function("address", address_of)
      .function("features", &Device::features)
      .function("createKernel", &Device::create_kernel)
      .function("present", &Device::present)
      .function("texture", &Device::texture)
      .function("block", &Device::block);
}

}  // namespace lockstep::bindings
