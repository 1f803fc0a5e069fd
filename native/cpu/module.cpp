#include "cpu/module.h"

#include "cpu/library.h"
#include "wasm/print.h"

namespace lockstep::cpu {

Module::~Module() {
  if (handle_ != 0) lockstep_cpu_unload(handle_);
}

bool Module::promise_ready() { return lockstep_cpu_compile_later(handle()); }

void Module::wait() { lockstep_cpu_compile(handle()); }

int Module::handle() {
  if (handle_ != 0 && is_for_shared_memory_ == memory_.is_shared()) return handle_;
  if (handle_ != 0) lockstep_cpu_unload(handle_);
  is_for_shared_memory_ = memory_.is_shared();
  const std::string bytes = is_for_shared_memory_ ? wasm::for_shared_memory(code) : code;
  return handle_ = lockstep_cpu_load(bytes.data(), static_cast<int>(bytes.size()));
}

void Module::run(const runtime::Words& params, const runtime::Band& tiles, double cost) {
  const auto run_band = [&](const runtime::Band& band) {
    lockstep_cpu_run(handle(), params.data(), static_cast<int>(params.size()), band.column,
                     band.column + band.columns, band.row, band.row + band.rows);
  };
  if (cost <= runtime::kOperationsPerCall) return run_band(tiles);
  const runtime::Bands bands(tiles, runtime::kOperationsPerCall / cost * tiles.columns * tiles.rows, 1);
  for (int i = 0; i < bands.size(); ++i) run_band(bands[i]);
}

}  // namespace lockstep::cpu
