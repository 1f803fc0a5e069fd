// Waiting without blocking. WebGL has no event for it, so the page asks now and then.

const expectUntil = (isDone) => {
  const poll = (resolve) => (isDone() ? resolve() : setTimeout(poll, 1, resolve));
  Module.host.expect(new Promise((resolve) => setTimeout(poll, 0, resolve)));
};

addToLibrary({
  $expectUntil: expectUntil,

  lockstep_gl_begin_read__deps: ['$texelBytes', '$expectUntil'],
  lockstep_gl_begin_read: (channels, type, width, height) => {
    const context = GL.currentContext;
    const { GLctx: gl, losses } = context;
    const bytes = width * height * texelBytes(type);
    const buffer = context.pixelBuffers.pop() ?? gl.createBuffer();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, bytes, gl.STREAM_READ);
    gl.readPixels(0, 0, width, height, channels, type, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();

    const isLost = () => gl.isContextLost() || context.losses !== losses;
    const read = { buffer, bytes, fence, isLost, hasEnded: false };
    expectUntil(
      () => read.hasEnded || !fence || isLost() || gl.clientWaitSync(fence, 0, 0) !== gl.TIMEOUT_EXPIRED,
    );
    return context.reads.allocate(read);
  },

  lockstep_gl_end_read__deps: ['$readSucceeds'],
  lockstep_gl_end_read: (handle, cells) => {
    const { GLctx: gl, reads, pixelBuffers } = GL.currentContext;
    const read = reads.get(handle);
    reads.free(handle);
    read.hasEnded = true;
    if (read.isLost()) return false;

    const array = Module.host.cells(cells);
    const was = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, read.buffer);
    const isRead =
      array && readSucceeds(gl, array, () => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, array));
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, was);
    gl.deleteSync(read.fence);
    const isWorthKeeping = isRead && pixelBuffers.length < 4 && read.bytes <= 1 << 26;
    if (isWorthKeeping) pixelBuffers.push(read.buffer);
    else gl.deleteBuffer(read.buffer);
    return Boolean(isRead);
  },

  lockstep_gl_promise_link__deps: ['$expectUntil'],
  lockstep_gl_promise_link: (name) => {
    const { GLctx: gl } = GL.currentContext;
    const program = GL.programs[name];
    const parallel = gl.getExtension('KHR_parallel_shader_compile');
    if (!parallel || !program) return false;
    const isOver = () => GL.programs[name] !== program || gl.isContextLost();
    expectUntil(() => isOver() || gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) !== false);
    return true;
  },
});
