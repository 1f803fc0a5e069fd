#pragma once

#include <cstdint>

#include "ir/layout.h"
#include "runtime/host.h"

// The memory and the modules of CPU kernels, from library.js. That memory is not our heap: it can be given
// back, and a kernel cannot reach the compiler's data. Any of these may throw a JavaScript error.

extern "C" {

/// Says how many pages are in use. The memory grows at once, and gives false if it cannot. It shrinks later.
bool lockstep_cpu_reserve(int pages);

void lockstep_cpu_zero(int address, int bytes);
void lockstep_cpu_write_words(int address, const int32_t* words, int count);

/// `start` and `end` count elements of `format`.
void lockstep_cpu_write(lockstep::runtime::HostValue array, lockstep::ir::Format format, int start, int end,
                        int pitch);
lockstep::runtime::HostValue lockstep_cpu_read(lockstep::ir::Format format, int start, int end,
                                               lockstep::runtime::HostValue spare);

/// Gives the module's handle. It is compiled when it is first run, if not before.
int lockstep_cpu_load(const char* bytes, int length);
void lockstep_cpu_compile(int module);

/// As `runtime::Executable::promise_ready`.
bool lockstep_cpu_compile_later(int module);
void lockstep_cpu_unload(int module);
void lockstep_cpu_run(int module, int first_column, int end_column, int first_row, int end_row);
}
