// The JavaScript half of native/gl. library.h states the contracts. Emscripten copies each entry into its glue,
// where `GL` and `GLctx` are its own tables and current context, and `Module.host` is web/src/engine/host.ts.
// It silently drops an entry whose parameters are destructured.

addToLibrary({
  // Contexts

  lockstep_gl_adopt__deps: ['$GL', '$Emval'],
  lockstep_gl_adopt: (contextHandle, majorVersion) => {
    const gl = Emval.toValue(contextHandle);
    const handle = GL.registerContext(gl, { majorVersion, enableExtensionsByDefault: false });
    const context = GL.contexts[handle];
    context.losses = 0;
    context.batch = 0;
    context.batchHasWork = false;
    context.errorsAreShared = false;
    context.refusedBatches = new Set();
    context.undo = null;
    context.vertexArray = null;
    context.pixelBuffers = [];
    context.pendingReads = new Set();
    context.onLoss = () => {
      context.losses++;
      context.vertexArray = null;
      context.pixelBuffers = [];
    };
    gl.canvas?.addEventListener?.('webglcontextlost', context.onLoss);
    return handle;
  },

  lockstep_gl_make_current__deps: ['$GL'],
  lockstep_gl_make_current: (handle) => GL.makeContextCurrent(handle),

  lockstep_gl_abandon__deps: ['$GL', '$vertexArraysOf'],
  lockstep_gl_abandon: (handle) => {
    const context = GL.contexts[handle];
    const gl = context.GLctx;
    for (const finish of context.pendingReads) finish();
    for (const buffer of context.pixelBuffers) gl.deleteBuffer(buffer);
    if (context.vertexArray) vertexArraysOf(context)?.destroy(context.vertexArray);
    gl.canvas?.removeEventListener?.('webglcontextlost', context.onLoss);
    GL.deleteContext(handle);
    GL.makeContextCurrent(0);
  },

  lockstep_gl_losses: () => (GLctx.isContextLost() ? -1 : GL.currentContext.losses),

  lockstep_gl_forget: (name) => {
    // One counter names the objects of every kind.
    for (const table of [GL.textures, GL.framebuffers, GL.buffers, GL.programs, GL.shaders]) {
      if (table[name]) table[name] = null;
    }
  },

  lockstep_gl_enable_extension__deps: ['$UTF8ToString'],
  lockstep_gl_enable_extension: (name) => Boolean(GLctx.getExtension(UTF8ToString(name))),

  lockstep_gl_renderer__deps: ['$Emval'],
  lockstep_gl_renderer: () => {
    // Firefox gives the real name at once, and warns against the extension. Others give a mask.
    const name = String(GLctx.getParameter(GLctx.RENDERER));
    const unmasked = /^(WebKit|Mozilla|ANGLE$)/.test(name) && GLctx.getExtension('WEBGL_debug_renderer_info');
    return Emval.toHandle(unmasked ? String(GLctx.getParameter(unmasked.UNMASKED_RENDERER_WEBGL)) : name);
  },

  lockstep_gl_texture_object__deps: ['$Emval'],
  lockstep_gl_texture_object: (name) => Emval.toHandle(GL.textures[name] ?? null),

  lockstep_gl_draw_buffers: (count) => {
    const attachments = Array.from({ length: count }, (_, i) => GLctx.COLOR_ATTACHMENT0 + i);
    if (GL.currentContext.version === 2) GLctx.drawBuffers(attachments);
    else GLctx.getExtension('WEBGL_draw_buffers').drawBuffersWEBGL(attachments);
  },

  // Errors

  $closeBatch: (context) => {
    const { GLctx: gl, batchHasWork, errorsAreShared } = context;
    if (!batchHasWork && !errorsAreShared) return gl.NO_ERROR;
    // Each kind of error has a flag of its own. Lack of memory is the one that may explain the others.
    const KINDS_OF_ERROR = 6;
    let error = gl.NO_ERROR;
    for (let kind = 0, next; kind < KINDS_OF_ERROR && (next = gl.getError()); kind++) {
      if (!errorsAreShared && error !== gl.OUT_OF_MEMORY) error = next;
    }
    if (error) context.refusedBatches.add(context.batch);
    context.batch = (context.batch + 1) | 0;
    context.batchHasWork = context.errorsAreShared = false;
    return error;
  },

  lockstep_gl_join_batch: () => {
    GL.currentContext.batchHasWork = true;
    return GL.currentContext.batch;
  },

  lockstep_gl_close_batch__deps: ['$closeBatch'],
  lockstep_gl_close_batch: () => closeBatch(GL.currentContext),

  lockstep_gl_was_refused: (handle, batch) => GL.contexts[handle].refusedBatches.has(batch),

  lockstep_gl_share_errors: (handle) => {
    GL.contexts[handle].errorsAreShared = true;
  },

  // State. `undo` is a list of the steps that give a borrowed context back, and is null for our own.

  $vertexArraysOf: (context) => {
    const { GLctx: gl, version } = context;
    const owner = version === 2 ? gl : gl.getExtension('OES_vertex_array_object');
    const suffix = version === 2 ? '' : 'OES';
    return (
      owner && {
        bound: () =>
          gl.getParameter(owner[version === 2 ? 'VERTEX_ARRAY_BINDING' : 'VERTEX_ARRAY_BINDING_OES']),
        create: () => owner[`createVertexArray${suffix}`](),
        bind: (array) => owner[`bindVertexArray${suffix}`](array),
        destroy: (array) => owner[`deleteVertexArray${suffix}`](array),
      }
    );
  },

  $noteBindings: (context) => {
    const { GLctx: gl, version, undo } = context;
    const note = (name, restore) => {
      const was = gl.getParameter(name);
      undo.push(() => restore(was));
    };
    note(gl.CURRENT_PROGRAM, (program) => gl.useProgram(program));
    note(gl.ACTIVE_TEXTURE, (unit) => gl.activeTexture(unit));
    note(gl.VIEWPORT, (box) => gl.viewport(box[0], box[1], box[2], box[3]));
    note(gl.ARRAY_BUFFER_BINDING, (buffer) => gl.bindBuffer(gl.ARRAY_BUFFER, buffer));
    if (version === 2)
      note(gl.READ_FRAMEBUFFER_BINDING, (read) => gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read));
    note(gl.FRAMEBUFFER_BINDING, (drawn) => gl.bindFramebuffer(gl.FRAMEBUFFER, drawn));
  },

  $neutraliseState: (context) => {
    const { GLctx: gl, version, undo } = context;
    const set = (name, wanted, write) => {
      const was = undo && gl.getParameter(name);
      if (undo && (Array.isArray(was) ? was.every(Boolean) : was === wanted)) return;
      write(wanted);
      undo?.push(() => write(was));
    };
    const turnOff = (name) => set(name, false, (on) => (on ? gl.enable(name) : gl.disable(name)));
    const store = (name, wanted) => set(name, wanted, (value) => gl.pixelStorei(name, value));
    const unbind = (name, target) => set(name, null, (buffer) => gl.bindBuffer(target, buffer));

    [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.DITHER, gl.SCISSOR_TEST, gl.STENCIL_TEST].forEach(turnOff);
    [gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_COVERAGE].forEach(turnOff);
    set(gl.COLOR_WRITEMASK, [true, true, true, true], (mask) => gl.colorMask(...mask));
    store(gl.PACK_ALIGNMENT, 4);
    store(gl.UNPACK_ALIGNMENT, 4);
    store(gl.UNPACK_FLIP_Y_WEBGL, false);
    store(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    store(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.BROWSER_DEFAULT_WEBGL);
    if (version !== 2) return;

    turnOff(gl.RASTERIZER_DISCARD);
    for (const name of [gl.PACK_ROW_LENGTH, gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS]) store(name, 0);
    for (const name of [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS]) store(name, 0);
    unbind(gl.PIXEL_PACK_BUFFER_BINDING, gl.PIXEL_PACK_BUFFER);
    unbind(gl.PIXEL_UNPACK_BUFFER_BINDING, gl.PIXEL_UNPACK_BUFFER);
  },

  // A transform feedback forbids a change of program, so it resumes only when the caller's is back.
  $pauseFeedback: (context) => {
    const { GLctx: gl, undo } = context;
    if (!gl.getParameter(gl.TRANSFORM_FEEDBACK_ACTIVE) || gl.getParameter(gl.TRANSFORM_FEEDBACK_PAUSED))
      return;
    gl.pauseTransformFeedback();
    undo.push(() => gl.resumeTransformFeedback());
  },

  // Without vertex array objects we must share the caller's attributes.
  $noteAttributes: (context) => {
    const { GLctx: gl, undo } = context;
    for (let index = gl.getParameter(gl.MAX_VERTEX_ATTRIBS) - 1; index >= 0; index--) {
      const wasEnabled = gl.getVertexAttrib(index, gl.VERTEX_ATTRIB_ARRAY_ENABLED);
      if (wasEnabled) gl.disableVertexAttribArray(index);
      if (wasEnabled) undo?.push(() => gl.enableVertexAttribArray(index));
      else if (index === 0) undo?.push(() => gl.disableVertexAttribArray(0));
    }
    const first = (name) => gl.getVertexAttrib(0, name);
    const buffer = first(gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
    if (buffer) {
      const format = ['SIZE', 'TYPE', 'NORMALIZED', 'STRIDE'].map((part) =>
        first(gl[`VERTEX_ATTRIB_ARRAY_${part}`]),
      );
      const offset = gl.getVertexAttribOffset(0, gl.VERTEX_ATTRIB_ARRAY_POINTER);
      undo?.push(() => {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.vertexAttribPointer(0, ...format, offset);
      });
    }
    const instancing = gl.getExtension('ANGLE_instanced_arrays');
    const divisor = instancing && first(instancing.VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE);
    if (!divisor) return;
    instancing.vertexAttribDivisorANGLE(0, 0);
    undo?.push(() => instancing.vertexAttribDivisorANGLE(0, divisor));
  },

  $bindTriangle__deps: ['$vertexArraysOf', '$noteAttributes'],
  $bindTriangle: (context, triangle) => {
    const gl = context.GLctx;
    const arrays = vertexArraysOf(context);
    if (arrays) {
      const was = context.undo && arrays.bound();
      context.undo?.push(() => arrays.bind(was));
      const isReady = context.vertexArray !== null;
      arrays.bind((context.vertexArray ??= arrays.create()));
      if (isReady) return;
    } else {
      noteAttributes(context);
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, triangle);
    if (!triangle.isFilled)
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    triangle.isFilled = true;
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
  },

  lockstep_gl_take_over__deps: ['$pauseFeedback', '$noteBindings', '$neutraliseState', '$bindTriangle'],
  lockstep_gl_take_over: (triangle, borrow) => {
    const context = GL.currentContext;
    context.undo = borrow ? [] : null;
    if (borrow && context.version === 2) pauseFeedback(context);
    if (borrow) noteBindings(context);
    neutraliseState(context);
    bindTriangle(context, GL.buffers[triangle]);
  },

  lockstep_gl_take_unit: (unit) => {
    const { GLctx: gl, version, undo } = GL.currentContext;
    if (undo) {
      const texture = gl.getParameter(gl.TEXTURE_BINDING_2D);
      const sampler = version === 2 && gl.getParameter(gl.SAMPLER_BINDING);
      undo.push(() => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, texture);
        if (sampler) gl.bindSampler(unit, sampler);
      });
      if (!sampler) return;
    }
    if (version === 2) gl.bindSampler(unit, null);
  },

  lockstep_gl_hide_attributes__deps: ['$vertexArraysOf'],
  lockstep_gl_hide_attributes: (handle) => {
    const context = GL.contexts[handle];
    if (context.vertexArray) vertexArraysOf(context)?.bind(null);
  },

  lockstep_gl_give_back: () => {
    const context = GL.currentContext;
    const undo = context.undo;
    context.undo = null;
    if (undo && !GLctx.isContextLost()) for (const step of undo.reverse()) step();
  },

  // Transfers

  // Floats that travel as RGBA8 are the same memory, seen as bytes.
  $asTexels: (array, type) =>
    type === GLctx.UNSIGNED_BYTE ? new Uint8Array(array.buffer, array.byteOffset, array.byteLength) : array,

  $texelBytes: (type) => (type === GLctx.UNSIGNED_BYTE ? 4 : 16),

  lockstep_gl_upload__deps: ['$asTexels', '$texelBytes'],
  lockstep_gl_upload: (value, format, channels, type, width, height, pitch, byRows) => {
    const gl = GLctx;
    const images = byRows && Module.host.imagesOf(value);
    if (images) {
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
      try {
        const rows = height / images.length;
        images.forEach((image, i) => gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, i * rows, channels, type, image));
      } finally {
        gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
      }
      return;
    }

    const send = (row, rows, array) =>
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, width, rows, channels, type, asTexels(array, type));
    const rowBytes = width * texelBytes(type);
    const array = Module.host.stage(value, format, pitch, rowBytes * height);
    const wholeRows = Math.min(Math.floor(array.byteLength / rowBytes), height);
    if (wholeRows > 0) send(0, wholeRows, array);
    if (wholeRows === height) return;
    // This is the caller's own array, which ends within the last row.
    const lastRow = Module.host.scratch(format, rowBytes);
    lastRow.set(array.subarray(wholeRows * lastRow.length));
    send(wholeRows, 1, lastRow);
  },

  // A browser may learn of a loss only after the read that it spoiled. Such a read writes nothing, so a mark
  // left in the array shows it. Should the data happen to equal one mark, it cannot equal the other.
  $readSucceeds: (gl, array, read) => {
    const last = array.length - 1;
    for (const mark of [91, 173]) {
      array[last] = mark;
      read();
      if (array[last] !== mark) return !gl.isContextLost();
    }
    return false;
  },

  // The system provides a new array's pages only as they are written, which can take as long as a light
  // kernel does. So that is done now, while the GPU works, and not after it.
  lockstep_gl_new_array: (format, bytes) => {
    const PAGE_BYTES = 4096;
    const array = Module.host.allocate(format, bytes);
    if (bytes >= 64 * PAGE_BYTES) {
      GLctx.flush();
      for (let i = 0; i < array.length; i += PAGE_BYTES / array.BYTES_PER_ELEMENT) array[i] = 0;
    }
    return Module.host.keep(array);
  },

  lockstep_gl_read__deps: ['$asTexels', '$texelBytes', '$readSucceeds'],
  lockstep_gl_read: (value, channels, type, width, fromRow, rows, toRow, step) => {
    const gl = GLctx;
    const array = Module.host.kept(value);
    const rowLength = (width * texelBytes(type)) / array.BYTES_PER_ELEMENT;
    const end = (toRow + (rows - 1) * step + 1) * rowLength;
    const target = array.subarray(toRow * rowLength, end);
    if (step > 1) gl.pixelStorei(gl.PACK_ROW_LENGTH, width * step);
    try {
      return readSucceeds(gl, target, () =>
        gl.readPixels(0, fromRow, width, rows, channels, type, asTexels(target, type)),
      );
    } finally {
      if (step > 1) gl.pixelStorei(gl.PACK_ROW_LENGTH, 0);
    }
  },

  lockstep_gl_read_into__deps: ['$texelBytes'],
  lockstep_gl_read_into: (texels, type, width, height) => {
    const bytes = new Uint8Array(width * height * texelBytes(type));
    const array = type === GLctx.FLOAT ? new Float32Array(bytes.buffer) : bytes;
    GLctx.readPixels(0, 0, width, height, GLctx.RGBA, type, array);
    HEAPU8.set(bytes, texels);
  },

  lockstep_gl_read_later__deps: ['$texelBytes', '$readSucceeds', '$closeBatch'],
  lockstep_gl_read_later: (format, channels, type, width, height) => {
    const context = GL.currentContext;
    const { GLctx: gl, losses, batch } = context;
    context.batchHasWork = true;
    const array = Module.host.allocate(format, width * height * texelBytes(type));
    const buffer = context.pixelBuffers.pop() ?? gl.createBuffer();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, array.byteLength, gl.STREAM_READ);
    gl.readPixels(0, 0, width, height, channels, type, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();

    const isLost = () => gl.isContextLost() || context.losses !== losses;
    const collect = () => {
      const was = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
      const succeeded = readSucceeds(gl, array, () => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, array));
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, was);
      gl.deleteSync(fence);
      const isWorthKeeping = context.pixelBuffers.length < 4 && array.byteLength <= 1 << 26;
      if (isWorthKeeping) context.pixelBuffers.push(buffer);
      else gl.deleteBuffer(buffer);
      return succeeded;
    };
    const wasRefused = () => {
      if (context.batch === batch && !context.errorsAreShared) closeBatch(context);
      return context.refusedBatches.has(batch);
    };
    const promise = new Promise((resolve, reject) => {
      let timer;
      const finish = () => {
        clearTimeout(timer);
        context.pendingReads.delete(finish);
        const isRead = !isLost() && collect();
        if (!isLost() && wasRefused()) reject(new Error("The GPU's driver refused a draw or an upload"));
        else if (isRead) resolve(array);
        else reject(new Error('The WebGL context was lost before the result could be read'));
      };
      const poll = () => {
        if (isLost() || gl.clientWaitSync(fence, 0, 0) !== gl.TIMEOUT_EXPIRED) finish();
        else timer = setTimeout(poll, 1);
      };
      context.pendingReads.add(finish);
      timer = setTimeout(poll, 0);
    });
    return Module.host.keep(promise);
  },
});
