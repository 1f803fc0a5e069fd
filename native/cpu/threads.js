// Hands jobs to the shim's pool of workers. library.h states the contracts.

addToLibrary({
  lockstep_cpu_cores: () => Module.host.threads.cores,

  lockstep_cpu_may_share: () => Module.host.threads.mayShare,

  lockstep_cpu_share__deps: ['$CPU'],
  lockstep_cpu_share: () => {
    try {
      CPU.move(true);
    } catch {
      // A phone may not have the address space.
    }
    return CPU.isShared;
  },

  lockstep_cpu_start_job__deps: ['$CPU'],
  lockstep_cpu_start_job: (tasks, length, modules, moduleCount, frames, frameBytes) => {
    const handles = HEAP32.subarray(modules >> 2, (modules >> 2) + moduleCount);
    const job = Module.host.threads.start({
      tasks: HEAP32.slice(tasks >> 2, (tasks >> 2) + length),
      modules: Array.from(handles, (handle) => CPU.compiled(CPU.modules.get(handle))),
      frames,
      frameBytes,
      memory: () => /** @type {WebAssembly.Memory} */ (CPU.memory),
      leaveMemory: () => CPU.move(CPU.isShared),
    });
    CPU.jobCount++;
    Module.host.expect(job.settled);
    return Module.host.hold(job);
  },

  lockstep_cpu_has_job_run: (job) => /** @type {Job} */ (Module.host.valueAt(job)).hasRun(),

  lockstep_cpu_forget_job__deps: ['$CPU'],
  lockstep_cpu_forget_job: (job) => {
    Module.host.take(job);
    CPU.jobCount--;
  },

  lockstep_cpu_has_jobs__deps: ['$CPU'],
  lockstep_cpu_has_jobs: () => CPU.jobCount > 0,
});
