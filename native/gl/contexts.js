// Contexts and their errors. library.h states the contracts, here and in the other JavaScript of this folder.

/** @param {GlRecord} context */
const closeBatch = (context) => {
  const { GLctx: gl, batchHasWork, errorsAreShared } = context;
  if (!batchHasWork && !errorsAreShared) return gl.NO_ERROR;
  // Each kind of error has a flag of its own. Lack of memory is the one that may explain the others.
  const KINDS_OF_ERROR = 6;
  /** @type {GLenum} */
  let error = gl.NO_ERROR;
  for (let kind = 0, next; kind < KINDS_OF_ERROR && (next = gl.getError()); kind++) {
    if (!errorsAreShared && error !== gl.OUT_OF_MEMORY) error = next;
  }
  if (error) context.refusedBatches.add(context.batch);
  context.batch = (context.batch + 1) | 0;
  context.batchHasWork = context.errorsAreShared = false;
  return error;
};

addToLibrary({
  lockstep_gl_adopt__deps: ['$GL', '$Emval', '$HandleAllocator'],
  lockstep_gl_adopt: (contextHandle, majorVersion) => {
    const gl = /** @type {Gl} */ (Emval.toValue(contextHandle));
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
    context.reads = new HandleAllocator();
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
    else GLctx.getExtension('WEBGL_draw_buffers')?.drawBuffersWEBGL(attachments);
  },

  $closeBatch: closeBatch,

  lockstep_gl_join_batch: () => {
    GL.currentContext.batchHasWork = true;
    return GL.currentContext.batch;
  },

  lockstep_gl_close_batch__deps: ['$closeBatch'],
  lockstep_gl_close_batch: () => closeBatch(GL.currentContext),

  lockstep_gl_judge_batch__deps: ['$closeBatch'],
  lockstep_gl_judge_batch: (batch) => {
    const context = GL.currentContext;
    if (context.batch === batch && !context.errorsAreShared) closeBatch(context);
  },

  lockstep_gl_was_refused: (handle, batch) => GL.contexts[handle].refusedBatches.has(batch),

  lockstep_gl_share_errors: (handle) => {
    GL.contexts[handle].errorsAreShared = true;
  },
});
