// Whether WebGL uploads a picture at the size that the picture reports. An upload has the size of the stored
// bitmap, which `srcset`, EXIF resolution or a video's pixel shape can make another. No property tells them all,
// and browsers differ, so it is tried.

type Size = [width: number, height: number];

/** WebGL cannot be asked a texture's size, but a framebuffer is complete only if its parts are of one size. */
function tryUpload(gl: WebGLRenderingContext, image: TexImageSource, size: Size): boolean {
  const { TEXTURE_2D, FRAMEBUFFER, RENDERBUFFER, RGBA } = gl;
  const [boundTexture, boundFramebuffer, boundRenderbuffer] = [
    gl.TEXTURE_BINDING_2D,
    gl.FRAMEBUFFER_BINDING,
    gl.RENDERBUFFER_BINDING,
  ].map((name) => gl.getParameter(name) as object | null);
  const [texture, framebuffer, ruler] = [gl.createTexture(), gl.createFramebuffer(), gl.createRenderbuffer()];
  try {
    gl.bindTexture(TEXTURE_2D, texture);
    gl.texImage2D(TEXTURE_2D, 0, RGBA, RGBA, gl.UNSIGNED_BYTE, image);
    gl.bindRenderbuffer(RENDERBUFFER, ruler);
    gl.renderbufferStorage(RENDERBUFFER, gl.DEPTH_COMPONENT16, ...size);
    gl.bindFramebuffer(FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(FRAMEBUFFER, gl.COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
    gl.framebufferRenderbuffer(FRAMEBUFFER, gl.DEPTH_ATTACHMENT, RENDERBUFFER, ruler);
    if (gl.checkFramebufferStatus(FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE) return true;
    // A picture that WebGL refused outright left an error, which would be blamed on the next step.
    gl.getError();
    return false;
  } finally {
    gl.bindTexture(TEXTURE_2D, boundTexture);
    gl.bindFramebuffer(FRAMEBUFFER, boundFramebuffer);
    gl.bindRenderbuffer(RENDERBUFFER, boundRenderbuffer);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteRenderbuffer(ruler);
    gl.deleteTexture(texture);
  }
}

const answers = new WeakMap<object, { facts: unknown[]; fits: boolean }>();

/** The answer is kept with `owner`, and stands until `size` or any of `source` changes. */
export function uploadsAtSize(
  gl: WebGLRenderingContext,
  image: TexImageSource,
  size: Size,
  owner: object,
  source: unknown[],
): boolean {
  const facts = [...size, ...source];
  const known = answers.get(owner);
  if (known?.facts.every((fact, i) => fact === facts[i])) return known.fits;
  const fits = tryUpload(gl, image, size);
  answers.set(owner, { facts, fits });
  return fits;
}
