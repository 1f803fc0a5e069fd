// The JavaScript half of native/cpu. library.h states the contracts.

const CPU = {
  PAGE_BYTES: 1 << 16,
  // A memory of up to 32 MiB is kept for good. A larger one goes when it has been mostly free for a while.
  KEPT_PAGES: 512,
  IDLE_MILLISECONDS: 2000,
  // A shared memory must name its greatest size, which the modules that import it repeat.
  MOST_PAGES: 1 << 15,

  // Emscripten copies this object as text, so what cannot be written as a literal is set on first use.
  modules: /** @type {HandleAllocator<KernelModule>} */ (/** @type {unknown} */ (null)),
  memory: /** @type {WebAssembly.Memory | null} */ (null),
  views: /** @type {ReturnType<typeof Module.host.viewsOf>} */ ([]),
  words: /** @type {Int32Array} */ (/** @type {unknown} */ (null)),
  pages: 0,
  pagesInUse: 0,
  wasBusy: false,
  isShrinkDue: false,
  isShared: false,
  // How many are started and not forgotten.
  jobCount: 0,

  /** @param {KernelModule} entry */
  compiled(entry) {
    try {
      return (entry.module ??= new WebAssembly.Module(entry.bytes));
    } catch (cause) {
      const hint =
        cause instanceof WebAssembly.CompileError ? '; the CPU backend needs WebAssembly SIMD' : '';
      throw new Error(`This JavaScript engine refused the kernel${hint} (${cause})`, { cause });
    }
  },

  useMemory(memory) {
    CPU.memory = memory;
    CPU.views = Module.host.viewsOf(memory.buffer);
    CPU.words = new Int32Array(memory.buffer);
    CPU.pages = memory.buffer.byteLength / CPU.PAGE_BYTES;
  },

  isMostlyFree: () => CPU.pages > CPU.KEPT_PAGES && CPU.pagesInUse < CPU.pages / 2,

  shrinkLater() {
    CPU.wasBusy = false;
    CPU.isShrinkDue = true;
    // Node's timers are objects, and keep the process alive unless told not to.
    Object(setTimeout(CPU.shrink, CPU.IDLE_MILLISECONDS)).unref?.();
  },

  // A memory cannot shrink, so what is in use moves to a new one.
  shrink() {
    CPU.isShrinkDue = false;
    if (!CPU.isMostlyFree()) return;
    if (CPU.wasBusy || CPU.jobCount > 0) return CPU.shrinkLater();
    CPU.move(CPU.isShared);
  },

  // The modules follow when they are next run.
  move(shared) {
    const inUse = CPU.words.subarray(0, (CPU.pagesInUse * CPU.PAGE_BYTES) / 4);
    CPU.useMemory(
      new WebAssembly.Memory({ initial: CPU.pagesInUse, ...(shared && { shared, maximum: CPU.MOST_PAGES }) }),
    );
    CPU.isShared = shared;
    CPU.words.set(inUse);
    for (const entry of CPU.modules?.allocated ?? []) if (entry) entry.run = null;
  },
};

addToLibrary({
  $CPU__deps: ['$HandleAllocator'],
  $CPU: CPU,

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
    else if (!CPU.isShrinkDue) CPU.shrinkLater();
    return true;
  },

  lockstep_cpu_zero__deps: ['$CPU'],
  lockstep_cpu_zero: (address, bytes) => {
    CPU.words.fill(0, address / 4, (address + bytes) / 4);
  },

  lockstep_cpu_write__deps: ['$CPU'],
  lockstep_cpu_write: (value, format, start, end, pitch) =>
    Module.host.write(value, CPU.views[format], pitch, start, end),

  lockstep_cpu_read__deps: ['$CPU'],
  lockstep_cpu_read: (format, start, end, spare) =>
    Module.host.holdCopy(CPU.views[format], start, end, spare),

  lockstep_cpu_copy__deps: ['$CPU'],
  lockstep_cpu_copy: (source, target, count) => {
    CPU.words.copyWithin(target >> 2, source >> 2, (source >> 2) + count);
  },

  lockstep_cpu_scatter__deps: ['$CPU'],
  lockstep_cpu_scatter: (format, source, target, moves, count) => {
    const cells = CPU.views[format];
    const pairs = HEAP32;
    for (let i = moves >> 2, end = i + 2 * count; i < end; i += 2) {
      cells[target + pairs[i + 1]] = cells[source + pairs[i]];
    }
  },

  lockstep_cpu_load__deps: ['$CPU'],
  lockstep_cpu_load: (bytes, length) =>
    (CPU.modules ??= new HandleAllocator()).allocate({
      bytes: HEAPU8.slice(bytes, bytes + length),
      module: null,
      run: null,
    }),

  lockstep_cpu_compile__deps: ['$CPU'],
  lockstep_cpu_compile: (handle) => void CPU.compiled(CPU.modules.get(handle)),

  lockstep_cpu_compile_later__deps: ['$CPU'],
  lockstep_cpu_compile_later: (handle) => {
    const entry = CPU.modules.get(handle);
    if (entry.module) return false;
    // If it fails, compiling at once will fail too, and say why.
    const keep = (module) => (entry.module ??= module);
    Module.host.expect(Promise.allSettled([WebAssembly.compile(entry.bytes).then(keep)]));
    return true;
  },

  lockstep_cpu_unload__deps: ['$CPU'],
  lockstep_cpu_unload: (handle) => CPU.modules.free(handle),

  lockstep_cpu_run__deps: ['$CPU'],
  lockstep_cpu_run: (handle, params, count, firstColumn, endColumn, firstRow, endRow) => {
    for (let i = 0; i < count; i++) CPU.words[i] = HEAP32[(params >> 2) + i];
    const entry = CPU.modules.get(handle);
    const module = CPU.compiled(entry);
    try {
      const memory = /** @type {WebAssembly.Memory} */ (CPU.memory);
      entry.run ??= Module.host.entryOf(module, memory);
      entry.run(firstColumn, endColumn, firstRow, endRow, 0);
    } catch (cause) {
      throw new Error('Internal error in Lockstep: a kernel failed on the CPU. Please report it', { cause });
    }
  },

  lockstep_cpu_now: () => performance.now(),
});
