// What a batch is made of: blocks, shaders, writes and commands. library.h states the contracts.

const Commands = {
  /** GPUTextureUsage's COPY_SRC, COPY_DST and RENDER_ATTACHMENT. Node has no such global. */
  PICTURE_USAGE: 0x13,
  ROW_ALIGNMENT: 256,

  /** @param {(recorder: Recorder) => void} command */
  add: (batch, command) => void Batches.at(batch).commands.push(command),

  /**
   * @param {Shader} shader
   * @param {Link} link
   */
  compile: async ({ code, draws }, link) => {
    await link.opened;
    const { device } = link;
    if (!device) throw new Error(link.failure ?? '');
    // Only the scope tells what is wrong with the text. The pipeline's error just says that something is.
    device.pushErrorScope('validation');
    const module = device.createShaderModule({ code });
    const complaint = device.popErrorScope().catch(() => null);
    const pipeline = draws
      ? device.createRenderPipelineAsync({
          layout: 'auto',
          vertex: { module, entryPoint: 'corner' },
          fragment: { module, entryPoint: 'pixel', targets: [{ format: Commands.canvasFormat() }] },
        })
      : device.createComputePipelineAsync({ layout: 'auto', compute: { module, entryPoint: 'main' } });
    return pipeline.catch(async (error) => Promise.reject((await complaint) ?? error));
  },

  canvasFormat: () => navigator.gpu.getPreferredCanvasFormat(),

  /**
   * A shader that failed is compiled afresh by the next batch, as is one of a lost device.
   * @param {Batch} batch
   * @param {Shader} shader
   * @returns {Compiling}
   */
  need(batch, shader) {
    if (shader.latest?.link !== batch.link) {
      /** @type {Compiling} */
      const fresh = { link: batch.link, done: Commands.compile(shader, batch.link) };
      fresh.done.then(
        (pipeline) => Object.assign(fresh, { pipeline, layout: pipeline.getBindGroupLayout(0) }),
        () => shader.latest === fresh && delete shader.latest,
      );
      shader.latest = fresh;
    }
    const { latest } = shader;
    if (!latest.pipeline) batch.waits.push(latest.done.catch((error) => Batches.fail(batch, error)));
    return latest;
  },

  /** Gives what sets the pipeline and its bindings on a pass. */
  binder(batchValue, shader, bindings) {
    const batch = /** @type {Batch} */ (Batches.at(batchValue));
    const compiling = Commands.need(batch, Batches.at(shader));
    const [offset, size, list, count] = HEAP32.subarray(bindings >> 2);
    const blocks = Array.from(HEAP32.subarray(list >> 2, (list >> 2) + count), Batches.at);
    return (device, pass) => {
      const uniforms = { buffer: Batches.bufferOf(batch, batch.uniforms), offset, size };
      const resources = [uniforms, ...blocks.map((block) => ({ buffer: Batches.bufferOf(batch, block) }))];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      pass.setPipeline(compiling.pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: compiling.layout, entries }));
    };
  },

  /**
   * A copy of several rows pads each to 256 bytes, so rows of another length go one by one.
   * @param {GPUCommandEncoder} encoder
   */
  copyRows(encoder, texture, buffer, start) {
    const { width, height } = texture;
    const bytesPerRow = 4 * width;
    if (bytesPerRow % Commands.ROW_ALIGNMENT === 0)
      return encoder.copyTextureToBuffer({ texture }, { buffer, offset: start, bytesPerRow }, [
        width,
        height,
      ]);
    for (let y = 0; y < height; y++)
      encoder.copyTextureToBuffer({ texture, origin: [0, y] }, { buffer, offset: start + y * bytesPerRow }, [
        width,
      ]);
  },

  configuredFor: /** @type {WeakMap<GPUCanvasContext, GPUDevice> | null} */ (null),
};

addToLibrary({
  $Commands__deps: ['$Batches'],
  $Commands: Commands,

  lockstep_webgpu_new_block__deps: ['$Commands'],
  lockstep_webgpu_new_block: (link, size, usage) => {
    /** @type {Block} */
    const block = {
      link: Batches.at(link),
      descriptor: { size, usage },
      expose: () => (block.buffer ??= block.link.device?.createBuffer(block.descriptor)) ?? null,
    };
    return Module.host.hold(block);
  },

  lockstep_webgpu_free_block__deps: ['$Commands'],
  lockstep_webgpu_free_block: (value) => {
    const block = /** @type {Block} */ (Batches.at(value));
    const free = () => block.buffer?.destroy();
    if (block.link.backlog === 0) free();
    else void block.link.lastSent.then(free);
  },

  lockstep_webgpu_new_shader__deps: ['$UTF8ToString'],
  lockstep_webgpu_new_shader: (code, draws) => Module.host.hold({ code: UTF8ToString(code), draws }),

  lockstep_webgpu_write__deps: ['$Commands'],
  lockstep_webgpu_write: (batch, block, data, bytes) =>
    Batches.write(Batches.at(batch), Batches.at(block), HEAPU8.subarray(data, data + bytes)),

  lockstep_webgpu_upload__deps: ['$Commands'],
  lockstep_webgpu_upload: (batch, value, array, format, pitch) => {
    const block = /** @type {Block} */ (Batches.at(value));
    const { size } = block.descriptor;
    const { buffer, byteOffset, byteLength } = Module.host.stage(array, format, pitch, size);
    Batches.write(Batches.at(batch), block, new Uint8Array(buffer, byteOffset, Math.min(byteLength, size)));
  },

  // A bitmap is the picture as it is now, however long the batch waits.
  lockstep_webgpu_copy_pictures__deps: ['$Commands'],
  lockstep_webgpu_copy_pictures: (batchValue, blockValue, array, width, height) => {
    const [batch, block] = [Batches.at(batchValue), Batches.at(blockValue)];
    const bitmaps = Module.host.bitmapsOf(array, width, height);
    bitmaps?.forEach((promise, index) => {
      let source;
      batch.waits.push(
        promise.then(
          (bitmap) => (source = bitmap),
          (error) => Batches.fail(batch, error),
        ),
      );
      batch.cleanups.push(() => source?.close());
      Commands.add(batchValue, ({ device, encoder }) => {
        const size = [width, height];
        const texture = Batches.allocate(batch, () =>
          device.createTexture({ size, format: 'rgba8unorm', usage: Commands.PICTURE_USAGE }),
        );
        batch.cleanups.push(() => texture.destroy());
        device.queue.copyExternalImageToTexture({ source, flipY: true }, { texture }, size);
        Commands.copyRows(encoder(), texture, Batches.bufferOf(batch, block), index * width * height * 4);
      });
    });
    return Boolean(bitmaps);
  },

  lockstep_webgpu_clear__deps: ['$Commands'],
  lockstep_webgpu_clear: (batch, value) => {
    const block = Batches.at(value);
    Commands.add(batch, ({ encoder, bufferOf }) => encoder().clearBuffer(bufferOf(block)));
  },

  lockstep_webgpu_copy__deps: ['$Commands'],
  lockstep_webgpu_copy: (batch, source, target, offset, bytes) => {
    const [from, to] = [Batches.at(source), Batches.at(target)];
    Commands.add(batch, ({ encoder, bufferOf }) =>
      encoder().copyBufferToBuffer(bufferOf(from), 0, bufferOf(to), offset, bytes),
    );
  },

  lockstep_webgpu_receive__deps: ['$Commands'],
  lockstep_webgpu_receive: (batch, staging, format, bytes) => {
    const cells = Module.host.allocate(format, bytes);
    Batches.at(batch).reads.push({ staging: Batches.at(staging), cells });
    return Module.host.hold(cells);
  },

  lockstep_webgpu_compile__deps: ['$Commands'],
  lockstep_webgpu_compile: (batch, shader) => void Commands.need(Batches.at(batch), Batches.at(shader)),

  lockstep_webgpu_dispatch__deps: ['$Commands'],
  lockstep_webgpu_dispatch: (batch, shader, bindings, columns, rows) => {
    const bind = Commands.binder(batch, shader, bindings);
    Commands.add(batch, ({ device, pass }) => {
      bind(device, pass());
      pass().dispatchWorkgroups(columns, rows);
    });
  },

  lockstep_webgpu_draw__deps: ['$Commands'],
  lockstep_webgpu_draw: (batch, shader, bindings, contextValue) => {
    const bind = Commands.binder(batch, shader, bindings);
    const context = /** @type {GPUCanvasContext} */ (Batches.at(contextValue));
    Commands.add(batch, ({ device, encoder }) => {
      if ((Commands.configuredFor ??= new WeakMap()).get(context) !== device)
        context.configure({ device, format: Commands.canvasFormat(), alphaMode: 'opaque' });
      Commands.configuredFor.set(context, device);
      const view = context.getCurrentTexture().createView();
      const pass = encoder().beginRenderPass({
        colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }],
      });
      bind(device, pass);
      pass.draw(3);
      pass.end();
    });
  },

  lockstep_webgpu_flush__deps: ['$Commands'],
  lockstep_webgpu_flush: (batch) => Commands.add(batch, ({ flush }) => flush()),
});
