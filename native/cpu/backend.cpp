#include "cpu/backend.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "cpu/library.h"
#include "ir/text.h"

namespace lockstep::cpu {
namespace {

/// An engine swaps in its optimised code only between calls, so a call lasts a few milliseconds.
constexpr double kOperationsPerBand = 3e7;

class Module final : public runtime::Executable {
 public:
  explicit Module(const std::string& bytes)
      : Executable(bytes), handle(lockstep_cpu_load(bytes.data(), static_cast<int>(bytes.size()))) {}
  ~Module() override { lockstep_cpu_unload(handle); }

  bool promise_ready() override { return lockstep_cpu_compile_later(handle); }
  void wait() override { lockstep_cpu_compile(handle); }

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

  // A block is whole cache lines, so either has room for the other's padding.
  bool trade_with(runtime::Buffer& other) override {
    std::swap(address_, static_cast<Block&>(other).address_);
    return true;
  }

 private:
  Backend& backend_;
  int address_;
};

Backend& Backend::shared(runtime::Host& host) {
  static Backend backend(host);
  return backend;
}

Backend::Backend(runtime::Host& host) : runtime::Backend(host) {
  traits_ = {.target = {.is_software = true}, .renderer = "WebAssembly"};
}

bool Backend::fit_memory() {
  const int pages = runtime::Heap::pages_for(heap_.end());
  if (pages != pages_ && !lockstep_cpu_reserve(pages)) return false;
  pages_ = pages;
  return true;
}

runtime::BufferRef Backend::allocate(const runtime::ArrayType& type, Contents contents) {
  auto block = std::make_shared<Block>(*this, type);
  if (!fit_memory()) {
    throw DeviceError{{.message = "Out of memory: there is no room for an array of " +
                                  ir::number_text(size_of(*block)) + " bytes",
                       .hint = "work in parts, and delete the arrays that are no longer needed",
                       .is_range_error = true}};
  }
  if (contents == Contents::Zeros) lockstep_cpu_zero(block->address(), size_of(*block));
  return block;
}

void Backend::upload(runtime::HostValue array, runtime::Buffer& buffer) {
  const ir::Layout& layout = buffer.type.layout;
  const auto [start, end] = span_of(buffer);
  lockstep_cpu_write(array, layout.format, start, end, ir::pitch_of(layout));
}

runtime::HostRef Backend::download(runtime::Buffer& buffer, runtime::HostValue spare) {
  const auto [start, end] = span_of(buffer);
  return {host, lockstep_cpu_read(buffer.type.layout.format, start, end, spare)};
}

std::shared_ptr<runtime::Executable> Backend::make_executable(const compile::Routine& routine) {
  return std::make_shared<Module>(routine.code);
}

void Backend::run(runtime::Executable& executable, const runtime::Launch& launch) {
  const compile::Routine& routine = *launch.routine;
  const auto floats = static_cast<int>(routine.floats.size());
  if (floats > 0) lockstep_cpu_write_words(compile::kParamAddress, launch.floats.data(), floats);
  const auto ints = static_cast<int>(routine.ints.size());
  if (ints > 0) lockstep_cpu_write_words(compile::kParamAddress + 4 * floats, launch.ints.data(), ints);

  const auto run_band = [module = static_cast<Module&>(executable).handle](const runtime::Band& band) {
    lockstep_cpu_run(module, band.column, band.column + band.columns, band.row, band.row + band.rows);
  };
  if (launch.only) {
    run_band(launch.only->tiles);
    return;
  }
  const auto [columns, rows] = compile::tile_counts(routine, launch.grid);
  const int width = routine.sweeps_rows ? launch.grid.size[0] : routine.tile.width;
  const double tile_cost = std::max(launch.cell_cost, 1.0) * width * routine.tile.rows;
  const runtime::Bands bands({0, 0, columns, rows}, kOperationsPerBand / tile_cost, 1);
  for (int i = 0; i < bands.size(); ++i) run_band(bands[i]);
}

}  // namespace lockstep::cpu
