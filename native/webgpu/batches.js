// Getting each batch to the device in its turn, and hearing how it went. library.h states the contracts.

const Batches = {
  MAP_READ: 1,
  PAGE_BYTES: 4096,

  /** @returns {any} */
  at: (value) => Module.host.valueAt(value),

  /**
   * Each scope costs a message from the device, so a lack of memory is watched for only where it can be met.
   * @param {Batch} batch
   */
  allocate(batch, create) {
    const device = /** @type {GPUDevice} */ (batch.link.device);
    device.pushErrorScope('out-of-memory');
    try {
      return create(device);
    } finally {
      Batches.closeScope(batch);
    }
  },

  /**
   * @param {Batch} batch
   * @param {Block} block
   * @returns {GPUBuffer}
   */
  bufferOf: (batch, block) =>
    (block.buffer ??= Batches.allocate(batch, (device) => device.createBuffer(block.descriptor))),

  /** @param {Batch} batch */
  fail(batch, error) {
    if (error) batch.failure ??= `WebGPU refused the work: ${error.message ?? error}`;
  },

  /** @param {Batch} batch */
  attempt(batch, action) {
    try {
      action(batch.link.device);
    } catch (error) {
      Batches.fail(batch, error);
    }
  },

  /** @param {Batch} batch */
  openScope: (batch) => batch.link.device?.pushErrorScope('validation'),

  /**
   * None is ever left open, as the device may be a renderer's too.
   * @param {Batch} batch
   */
  closeScope: (batch) => batch.errors.push(batch.link.device?.popErrorScope().catch((error) => error)),

  /**
   * `data` is good only for now, so it is copied if the batch must wait its turn.
   * @param {Batch} batch
   * @param {Block} block
   * @param {Uint8Array} data
   */
  write(batch, block, data) {
    const bytes = batch.isPrompt ? data : data.slice();
    const write = (device) => device.queue.writeBuffer(Batches.bufferOf(batch, block), 0, bytes);
    if (batch.isPrompt) Batches.attempt(batch, write);
    else batch.writes.push(write);
  },

  /** @param {Batch} batch */
  encode(batch, device) {
    for (const write of batch.writes) write(device);
    let encoder = device.createCommandEncoder();
    let pass = null;
    /** @type {Recorder} */
    const recorder = {
      device,
      bufferOf: (block) => Batches.bufferOf(batch, block),
      pass: () => (pass ??= encoder.beginComputePass()),
      encoder() {
        pass?.end();
        pass = null;
        return encoder;
      },
      flush() {
        device.queue.submit([recorder.encoder().finish()]);
        encoder = device.createCommandEncoder();
      },
    };
    for (const command of batch.commands) command(recorder);
    if (batch.commands.length > 0) device.queue.submit([recorder.encoder().finish()]);
    for (const read of batch.reads) batch.arrivals.push(Batches.receive(batch, read).catch((error) => error));
  },

  /** @param {Batch} batch */
  receive: async (batch, { staging, cells }) => {
    const buffer = Batches.bufferOf(batch, staging);
    const bytes = new Uint8Array(cells.buffer);
    const mapping = buffer.mapAsync(Batches.MAP_READ);
    // The system provides a new array's pages only as they are written, so that is done while the GPU works.
    // A browser sends it the work only once this task ends.
    const toucher = bytes.length >= 64 * Batches.PAGE_BYTES ? setTimeout(Batches.touch, 0, bytes) : undefined;
    await batch.link.whenMapped(mapping);
    clearTimeout(toucher);
    bytes.set(new Uint8Array(buffer.getMappedRange(), 0, bytes.length));
    buffer.unmap();
  },

  touch(bytes) {
    for (let i = 0; i < bytes.length; i += Batches.PAGE_BYTES) bytes[i] = 0;
  },

  /** @param {Batch} batch */
  send(batch) {
    if (!batch.failure && !batch.link.failure)
      Batches.attempt(batch, (device) => Batches.encode(batch, device));
    for (const cleanUp of batch.cleanups) cleanUp();
    Batches.closeScope(batch);
  },

  /** @param {Batch} batch */
  sendInTurn: async (batch) => {
    const { link } = batch;
    link.backlog++;
    await Promise.all([link.lastSent, link.opened, ...batch.waits]);
    link.backlog--;
    Batches.openScope(batch);
    Batches.send(batch);
  },

  /** @param {Batch} batch */
  conclude: async (batch, sent, earlier) => {
    await sent;
    // The first error is the cause of the others.
    for (const error of await Promise.all([...batch.errors, ...batch.arrivals])) Batches.fail(batch, error);
    await Promise.all([earlier, batch.failure && batch.link.hearOfLoss()]);
    batch.failure = batch.link.failure ?? batch.failure;
    batch.isDone = true;
    batch.resolve();
  },
};

addToLibrary({
  $Batches: Batches,

  lockstep_webgpu_link__deps: ['$Batches'],
  lockstep_webgpu_link: (source, known) => {
    const link = Batches.at(source).link();
    return link === Batches.at(known) ? known : Module.host.hold(link);
  },

  lockstep_webgpu_facts__deps: ['$Batches'],
  lockstep_webgpu_facts: (link, facts) => {
    const { device, isSoftware } = /** @type {Link} */ (Batches.at(link));
    if (!device) return false;
    const { limits } = device;
    HEAPF64[facts >> 3] = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
    HEAP32.set([limits.maxStorageBuffersPerShaderStage, Number(isSoftware)], (facts >> 2) + 2);
    return true;
  },

  lockstep_webgpu_has_failed__deps: ['$Batches'],
  lockstep_webgpu_has_failed: (value) => Boolean(Batches.at(value).failure),

  lockstep_webgpu_failure__deps: ['$Batches'],
  lockstep_webgpu_failure: (value) => Module.host.hold({ description: Batches.at(value).failure }),

  lockstep_webgpu_renderer__deps: ['$Batches'],
  lockstep_webgpu_renderer: (link) => Module.host.hold({ description: Batches.at(link).renderer }),

  lockstep_webgpu_begin__deps: ['$Batches'],
  lockstep_webgpu_begin: (value) => {
    const link = /** @type {Link} */ (Batches.at(value));
    const isPrompt = link.device !== null && link.backlog === 0;
    const lists = { waits: [], writes: [], commands: [], reads: [], cleanups: [], errors: [], arrivals: [] };
    const batch = /** @type {Batch} */ (/** @type {unknown} */ ({ link, isPrompt, ...lists }));
    batch.done = new Promise((resolve) => (batch.resolve = resolve));
    if (isPrompt) Batches.openScope(batch);
    return Module.host.hold(batch);
  },

  lockstep_webgpu_is_held_up__deps: ['$Batches'],
  lockstep_webgpu_is_held_up: (batch) => Boolean(Batches.at(batch).failure) || !Batches.at(batch).isPrompt,

  lockstep_webgpu_submit__deps: ['$Batches'],
  lockstep_webgpu_submit: (value, uniforms) => {
    const batch = /** @type {Batch} */ (Batches.at(value));
    const { link } = batch;
    batch.uniforms = Batches.at(uniforms);
    if (batch.isPrompt && batch.waits.length === 0) {
      Batches.send(batch);
    } else {
      if (batch.isPrompt) Batches.closeScope(batch);
      link.lastSent = Batches.sendInTurn(batch);
    }
    void Batches.conclude(batch, link.lastSent, link.lastDone);
    link.lastDone = batch.done;
  },

  lockstep_webgpu_expect__deps: ['$Batches'],
  lockstep_webgpu_expect: (batch) => Module.host.expect(Batches.at(batch).done),

  lockstep_webgpu_is_done__deps: ['$Batches'],
  lockstep_webgpu_is_done: (batch) => Boolean(Batches.at(batch).isDone),
});
