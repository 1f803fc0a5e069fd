#include "cpu/backend.h"

#include <algorithm>
#include <utility>

#include "cpu/library.h"
#include "ir/text.h"
#include "syntax/diagnostic.h"

namespace lockstep::cpu {
namespace {

/// An engine swaps in its optimised code only between calls, so a call lasts a few milliseconds.
constexpr double kOperationsPerBand = 3e7;

class Module final : public runtime::Executable {
 public:
  explicit Module(const std::string& bytes)
      : Executable(bytes), handle(lockstep_cpu_load(bytes.data(), static_cast<int>(bytes.size()))) {}
  ~Module() override { lockstep_cpu_unload(handle); }

  const int handle;
};

int size_of(const runtime::Buffer& buffer) { return static_cast<int>(runtime::bytes_of(buffer.type.layout)); }

/// Where `buffer` starts and ends, in its own elements.
std::pair<int, int> span_of(const runtime::Buffer& buffer) {
  const ir::Layout& layout = buffer.type.layout;
  const int start = buffer.address() / runtime::bytes_per_element(layout.format);
  return {start, start + static_cast<int>(ir::padded_length(layout))};
}

}  // namespace

class Backend::Block final : public runtime::Buffer {
 public:
  Block(Backend& backend, const runtime::ArrayType& type)
      : Buffer(type), backend_(backend), address_(backend.heap_.allocate(runtime::bytes_of(type.layout))) {}

  ~Block() override {
    backend_.heap_.release(address_);
    backend_.fit_memory();
  }

  [[nodiscard]] int address() const override { return address_; }

 private:
  Backend& backend_;
  int address_;
};

Backend& Backend::shared() {
  static Backend backend;
  return backend;
}

void Backend::enter() { lockstep_cpu_enter(); }

bool Backend::fit_memory() {
  const int pages = runtime::Heap::pages_for(heap_.end());
  if (pages != pages_ && !lockstep_cpu_reserve(pages)) return false;
  pages_ = pages;
  return true;
}

runtime::BufferRef Backend::allocate(const runtime::ArrayType& type, Contents contents) {
  auto block = std::make_shared<Block>(*this, type);
  if (!fit_memory()) {
    throw syntax::Diagnostic{.message = "Out of memory: there is no room for an array of " +
                                        ir::number_text(size_of(*block)) + " bytes",
                             .hint = "work in parts, and delete the arrays that are no longer needed",
                             .is_range_error = true};
  }
  if (contents == Contents::Zeros) lockstep_cpu_zero(block->address(), size_of(*block));
  return block;
}

void Backend::upload(runtime::HostValue array, runtime::Buffer& buffer) {
  const ir::Layout& layout = buffer.type.layout;
  const auto [start, end] = span_of(buffer);
  lockstep_cpu_write(array, layout.format, start, end, runtime::pitch_of(layout));
}

runtime::HostValue Backend::download(runtime::Buffer& buffer, Wait /*wait*/) {
  const auto [start, end] = span_of(buffer);
  return lockstep_cpu_read(buffer.type.layout.format, start, end);
}

std::shared_ptr<runtime::Executable> Backend::make_executable(const compile::Pass& pass) {
  return std::make_shared<Module>(pass.code);
}

void Backend::run(runtime::Executable& executable, const runtime::Launch& launch) {
  const compile::Pass& pass = launch.pass;
  const auto floats = static_cast<int>(pass.floats.size());
  if (floats > 0) lockstep_cpu_write_words(compile::kParamAddress, launch.floats.data(), floats);
  lockstep_cpu_write_words(compile::kParamAddress + 4 * floats, launch.ints.data(),
                           static_cast<int>(pass.ints.size()));

  const auto run_band = [module = static_cast<Module&>(executable).handle](const runtime::Band& band) {
    lockstep_cpu_run(module, band.column, band.column + band.columns, band.row, band.row + band.rows);
  };
  if (launch.only) {
    run_band(*launch.only);
    return;
  }
  const auto [columns, rows] = compile::tile_counts(pass, launch.grid);
  const double tile_cost = std::max(launch.cell_cost, 1.0) * pass.tile.width * pass.tile.rows;
  const runtime::Bands bands(columns, rows, kOperationsPerBand / tile_cost, 1);
  for (int i = 0; i < bands.size(); ++i) run_band(bands[i]);
}

}  // namespace lockstep::cpu
