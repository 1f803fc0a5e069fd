#pragma once

#include <cstdint>

#include "ir/layout.h"
#include "runtime/host.h"
#include "runtime/mover.h"

// The memory and the modules of CPU kernels, from library.js. That memory is not our heap: it can be given
// back, and a kernel cannot reach the compiler's data. Any of these may throw a JavaScript error.

extern "C" {

/// Says how many pages are in use. The memory grows at once, and gives false if it cannot. It shrinks later.
bool lockstep_cpu_reserve(int pages);

void lockstep_cpu_zero(int address, int bytes);

/// Addresses are in bytes, and `count` in words.
void lockstep_cpu_copy(int source, int target, int count);

/// Places count elements of `format`.
void lockstep_cpu_scatter(lockstep::ir::Format format, int source, int target,
                          const lockstep::runtime::Move* moves, int count);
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
void lockstep_cpu_run(int module, const int32_t* params, int count, int first_column, int end_column,
                      int first_row, int end_row);

/// In milliseconds.
double lockstep_cpu_now();

// Threads, from threads.js.

int lockstep_cpu_cores();
bool lockstep_cpu_may_share();

/// Gives false, and changes nothing, if the engine refuses. Modules must then be loaded again.
bool lockstep_cpu_share();

/// `tasks` is as `runtime::plan_tasks` gives them, and `frames` is 0 unless the memory is shared. Gives the
/// job's handle, and the host a promise.
int lockstep_cpu_start_job(const int32_t* tasks, int length, const int32_t* modules, int module_count,
                           int frames, int frame_bytes);

/// False if no thread could be started. Throws if one failed.
bool lockstep_cpu_has_job_run(int job);
void lockstep_cpu_forget_job(int job);

/// Whether any is started and not forgotten.
bool lockstep_cpu_has_jobs();
}
