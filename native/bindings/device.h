#pragma once

#include <emscripten/val.h>

#include <memory>

#include "arrays/builtins.h"
#include "gl/backend.h"
#include "webgpu/backend.h"

namespace lockstep::bindings {

/// A backend, as JavaScript sees it: web/src/engine/lockstep-native.d.ts documents each member.
class Device {
 public:
  /// It starts on the CPU.
  Device();
  void open_gl(emscripten::val context, int version, bool is_borrowed);
  void open_webgpu(int number, runtime::HostValue source);
  void expose();
  emscripten::val features();

  int create_kernel(emscripten::val definition);
  int present(int storage, runtime::HostValue context);
  emscripten::val texture(int storage);
  runtime::HostValue block(int storage);

  runtime::Backend& backend() { return *backend_; }
  arrays::BuiltinForms& builtins();

 private:
  // In this order, so that the backend outlives what it made.
  std::unique_ptr<gl::Backend> gl_;
  std::shared_ptr<webgpu::Backend> webgpu_;
  runtime::Backend* backend_;
  std::unique_ptr<arrays::BuiltinForms> builtins_;
};

}  // namespace lockstep::bindings
