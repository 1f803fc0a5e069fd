// The JavaScript half of native/cpu. library.h states the contracts.

addToLibrary({
  $CPU__deps: ['$HandleAllocator'],
  $CPU: {
    PAGE_BYTES: 1 << 16,
    // A memory of up to 32 MiB is kept for good. A larger one goes when it has been mostly free for a while.
    KEPT_PAGES: 512,
    IDLE_MILLISECONDS: 2000,

    modules: null,
    memory: null,
    views: null,
    words: null,
    pages: 0,
    pagesInUse: 0,
    wasBusy: false,
    timer: null,
    uses: 0,

    perform(step) {
      Module.host.recording?.steps.push(step);
      return step();
    },

    useMemory(memory) {
      CPU.uses++;
      CPU.memory = memory;
      CPU.views = Module.host.viewsOf(memory.buffer);
      CPU.words = new Int32Array(memory.buffer);
      CPU.pages = memory.buffer.byteLength / CPU.PAGE_BYTES;
    },

    isMostlyFree: () => CPU.pages > CPU.KEPT_PAGES && CPU.pagesInUse < CPU.pages / 2,

    shrinkLater() {
      CPU.wasBusy = false;
      CPU.timer = setTimeout(CPU.shrink, CPU.IDLE_MILLISECONDS);
      CPU.timer.unref?.();
    },

    // A memory cannot shrink, so what is in use moves to a new one, and the modules follow when next run.
    shrink() {
      CPU.timer = null;
      if (!CPU.isMostlyFree()) return;
      if (CPU.wasBusy) return CPU.shrinkLater();
      const inUse = CPU.words.subarray(0, (CPU.pagesInUse * CPU.PAGE_BYTES) / 4);
      CPU.useMemory(new WebAssembly.Memory({ initial: CPU.pagesInUse }));
      CPU.words.set(inUse);
      for (const entry of CPU.modules?.allocated ?? []) if (entry) entry.run = null;
    },
  },

  lockstep_cpu_reserve__deps: ['$CPU'],
  lockstep_cpu_reserve: (pages) => {
    if (pages > CPU.pages) {
      try {
        CPU.memory?.grow(pages - CPU.pages);
        CPU.useMemory(CPU.memory ?? new WebAssembly.Memory({ initial: pages }));
      } catch {
        return false;
      }
    }
    CPU.pagesInUse = pages;
    if (!CPU.isMostlyFree()) CPU.wasBusy = true;
    else if (CPU.timer === null) CPU.shrinkLater();
    return true;
  },

  lockstep_cpu_enter__deps: ['$CPU'],
  lockstep_cpu_enter: () => {
    CPU.uses++;
    if (!Module.host.recording) return;
    Module.host.recording.keep = () => {
      const uses = --CPU.uses;
      return { isUnchanged: () => CPU.uses === uses, setParameters: (words) => CPU.words.set(words) };
    };
  },

  lockstep_cpu_zero__deps: ['$CPU'],
  lockstep_cpu_zero: (address, bytes) => {
    CPU.words.fill(0, address / 4, (address + bytes) / 4);
  },

  lockstep_cpu_write__deps: ['$CPU'],
  lockstep_cpu_write: (value, format, start, end, pitch) => {
    Module.host.recording?.uploads.push(value);
    CPU.perform(() => Module.host.write(value, CPU.views[format], pitch, start, end));
  },

  lockstep_cpu_read__deps: ['$CPU'],
  lockstep_cpu_read: (format, start, end) =>
    CPU.perform(() => Module.host.keep(Module.host.copyOf(CPU.views[format], start, end))),

  lockstep_cpu_write_words__deps: ['$CPU'],
  lockstep_cpu_write_words: (address, words, count) => {
    for (let i = 0; i < count; i++) CPU.words[(address >> 2) + i] = HEAP32[(words >> 2) + i];
    Module.host.recording?.words.push(...CPU.words.subarray(address >> 2, (address >> 2) + count));
  },

  lockstep_cpu_load__deps: ['$CPU'],
  lockstep_cpu_load: (bytes, length) => {
    let module;
    try {
      module = new WebAssembly.Module(HEAPU8.subarray(bytes, bytes + length));
    } catch (cause) {
      const hint =
        cause instanceof WebAssembly.CompileError ? '; the CPU backend needs WebAssembly SIMD' : '';
      throw new Error(`This JavaScript engine refused the kernel${hint} (${cause})`, { cause });
    }
    return (CPU.modules ??= new HandleAllocator()).allocate({ module, run: null });
  },

  lockstep_cpu_unload__deps: ['$CPU'],
  lockstep_cpu_unload: (handle) => CPU.modules.free(handle),

  lockstep_cpu_run__deps: ['$CPU'],
  lockstep_cpu_run: (handle, firstColumn, endColumn, firstRow, endRow) =>
    CPU.perform(() => {
      const entry = CPU.modules.get(handle);
      try {
        entry.run ??= new WebAssembly.Instance(entry.module, { env: { memory: CPU.memory } }).exports.run;
        entry.run(firstColumn, endColumn, firstRow, endRow);
      } catch (cause) {
        throw new Error('Internal error in Lockstep: a kernel failed on the CPU. Please report it', {
          cause,
        });
      }
    }),
});
