// Taking a context over, and giving it back. `undo` is a list of the steps that give a borrowed context back,
// and is null for our own.

/** @param {GlRecord} context */
const vertexArraysOf = (context) => {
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
};

/** @param {GlRecord} context */
const noteBindings = (context) => {
  const { GLctx: gl, version, undo } = context;
  const note = (name, restore) => {
    const was = gl.getParameter(name);
    undo?.push(() => restore(was));
  };
  note(gl.CURRENT_PROGRAM, (program) => gl.useProgram(program));
  note(gl.ACTIVE_TEXTURE, (unit) => gl.activeTexture(unit));
  note(gl.VIEWPORT, (box) => gl.viewport(box[0], box[1], box[2], box[3]));
  note(gl.ARRAY_BUFFER_BINDING, (buffer) => gl.bindBuffer(gl.ARRAY_BUFFER, buffer));
  if (version === 2)
    note(gl.READ_FRAMEBUFFER_BINDING, (read) => gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read));
  note(gl.FRAMEBUFFER_BINDING, (drawn) => gl.bindFramebuffer(gl.FRAMEBUFFER, drawn));
};

/** @param {GlRecord} context */
const neutraliseState = (context) => {
  const { GLctx: gl, version, undo } = context;
  const set = (name, wanted, write, read = () => gl.getParameter(name)) => {
    const was = undo && read();
    if (undo && (Array.isArray(was) ? was.every(Boolean) : was === wanted)) return;
    write(wanted);
    undo?.push(() => write(was));
  };
  // A browser answers `isEnabled` itself, where `getParameter` waits for the GPU's process.
  const turnOff = (name) =>
    set(
      name,
      false,
      (on) => (on ? gl.enable(name) : gl.disable(name)),
      () => gl.isEnabled(name),
    );
  const store = (name, wanted) => set(name, wanted, (value) => gl.pixelStorei(name, value));
  const unbind = (name, target) => set(name, null, (buffer) => gl.bindBuffer(target, buffer));

  [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.DITHER, gl.SCISSOR_TEST, gl.STENCIL_TEST].forEach(turnOff);
  [gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_COVERAGE].forEach(turnOff);
  set(gl.COLOR_WRITEMASK, [true, true, true, true], ([r, g, b, a]) => gl.colorMask(r, g, b, a));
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
};

// A transform feedback forbids a change of program, so it resumes only when the caller's is back.
/** @param {GlRecord} context */
const pauseFeedback = (context) => {
  const { GLctx: gl, undo } = context;
  if (!gl.getParameter(gl.TRANSFORM_FEEDBACK_ACTIVE) || gl.getParameter(gl.TRANSFORM_FEEDBACK_PAUSED)) return;
  gl.pauseTransformFeedback();
  undo?.push(() => gl.resumeTransformFeedback());
};

// Without vertex array objects we must share the caller's attributes.
/** @param {GlRecord} context */
const noteAttributes = (context) => {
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
    const [size, type, isNormalised, stride] = ['SIZE', 'TYPE', 'NORMALIZED', 'STRIDE'].map((part) =>
      first(gl[`VERTEX_ATTRIB_ARRAY_${part}`]),
    );
    const offset = gl.getVertexAttribOffset(0, gl.VERTEX_ATTRIB_ARRAY_POINTER);
    undo?.push(() => {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.vertexAttribPointer(0, size, type, isNormalised, stride, offset);
    });
  }
  const instancing = gl.getExtension('ANGLE_instanced_arrays');
  const divisor = instancing && first(instancing.VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE);
  if (!divisor) return;
  instancing.vertexAttribDivisorANGLE(0, 0);
  undo?.push(() => instancing.vertexAttribDivisorANGLE(0, divisor));
};

/** @param {GlRecord} context */
const bindTriangle = (context, triangle) => {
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
};

addToLibrary({
  $vertexArraysOf: vertexArraysOf,
  $noteBindings: noteBindings,
  $neutraliseState: neutraliseState,
  $pauseFeedback: pauseFeedback,
  $noteAttributes: noteAttributes,
  $bindTriangle__deps: ['$vertexArraysOf', '$noteAttributes'],
  $bindTriangle: bindTriangle,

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
});
