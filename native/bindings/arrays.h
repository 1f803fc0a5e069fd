#pragma once

#include <emscripten/val.h>

#include <memory>

#include "arrays/builtins.h"
#include "arrays/mover.h"
#include "bindings/table.h"
#include "gl/backend.h"

namespace lockstep::bindings {

/// A device's arrays, as JavaScript sees them: `NativeArrays` in web/src/engine/lockstep-native.d.ts
/// documents each member. The array acted on is the first record, and so is an array that results.
class Arrays {
 public:
  enum class Reduction : uint8_t { Sum, Min, Max, ArgMin, ArgMax, CumulativeSum };

  /// `gl` is `backend`, or null on the CPU. All must outlive it.
  Arrays(runtime::Backend& backend, gl::Backend* gl, Table<runtime::BufferRef>& buffers);

  void allocate(int type);
  void convert(int type);
  bool is_lost(int buffer);
  void upload(int buffer);

  void place(int type, int values);
  void scatter(int buffer, int values, emscripten::val positions);

  emscripten::val reduce_all(int type, int reduction);
  void reduce(int type, int reduction, emscripten::val axis);

 private:
  [[nodiscard]] arrays::Array read(int type) const;
  void deliver(const arrays::Array& array, int record = 0);

  gl::Backend* gl_;
  Table<runtime::BufferRef>& buffers_;
  arrays::Builtins builtins_;
  std::unique_ptr<arrays::Mover> mover_;
};

}  // namespace lockstep::bindings
