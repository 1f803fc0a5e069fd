#pragma once

#include <emscripten/val.h>

#include <memory>

#include "bindings/arrays.h"
#include "bindings/records.h"
#include "bindings/table.h"
#include "gl/backend.h"
#include "runtime/kernel.h"

namespace lockstep::bindings {

/// A backend with its kernels and buffers, as JavaScript sees them: web/src/engine/lockstep-native.d.ts
/// documents each member. Calls and their results travel as `records`.
class Device {
 public:
  /// What `run` does with a call's results.
  enum class Delivery : uint8_t { Arrays, Promises, Buffers, Nothing };

  /// It starts on the CPU.
  Device();
  void open_gl(emscripten::val context, int version, bool is_borrowed);
  void expose();
  emscripten::val features();

  int create_kernel(emscripten::val definition);
  void destroy_kernel(int kernel) { kernels_.remove(kernel); }
  emscripten::val parameter_names(int kernel);
  void set_constants(int kernel, emscripten::val names);
  void seed_random(int kernel, double seed);
  int run(int kernel, int delivery);
  /// After `run`: null, or for each argument the fields of its runtime::ScalarSlot.
  emscripten::val slots_for_repeating(int kernel);

  emscripten::val explain(int kernel);
  emscripten::val describe(int kernel);

  void upload(int float_bytes);
  int download(int buffer, int as_promise);
  int share(int buffer) { return buffers_.add(buffers_[buffer]); }
  int zeros_like(int buffer);
  void release(int buffer) { buffers_.remove(buffer); }
  void present(int buffer);
  emscripten::val texture(int buffer);

  Arrays* arrays();

 private:
  [[nodiscard]] runtime::Argument read_argument(const Record& record, runtime::HostValue host) const;
  [[nodiscard]] runtime::Request read_request(const runtime::Kernel& kernel) const;
  void deliver(const runtime::BufferRef& buffer, Delivery delivery, Record& record);

  // In this order, so that the backend outlives what it made.
  std::unique_ptr<gl::Backend> gl_;
  runtime::Backend* backend_;
  Table<runtime::BufferRef> buffers_;
  Table<std::unique_ptr<runtime::Kernel>> kernels_;
  std::unique_ptr<Arrays> arrays_;
};

}  // namespace lockstep::bindings
