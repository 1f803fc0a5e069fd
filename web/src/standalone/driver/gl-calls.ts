// The WebGL calls of an exported kernel.

import type { GlContext } from '../../data/canvas';
import { type Cells, FORMATS } from '../../data/elements';
import type { Layout } from '../../data/layout';

const EXTENSIONS = {
  webgl: ['OES_texture_float', 'WEBGL_color_buffer_float'],
  webgl2: ['EXT_color_buffer_float'],
};

/** Each kind of error has a flag of its own. */
const KINDS_OF_ERROR = 6;

export const newCells = ({ format, length }: Layout): Cells => new FORMATS[format](length);

export class Drawer {
  readonly framebuffer: WebGLFramebuffer;
  readonly triangle: WebGLBuffer;

  /** On WebGL1, `gl` is asked only for what that has. */
  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly version: 'webgl' | 'webgl2',
  ) {
    for (const name of EXTENSIONS[version]) gl.getExtension(name);
    this.framebuffer = gl.createFramebuffer();
    this.triangle = gl.createBuffer();
  }

  static on(context: GlContext | null | undefined, version: 'webgl' | 'webgl2'): Drawer {
    if (!context?.texImage2D || 'texStorage2D' in context !== (version === 'webgl2'))
      throw new Error(`this kernel needs a ${version} context`);
    return new Drawer(context as WebGL2RenderingContext, version);
  }

  link(vertexCode: string, code: string): WebGLProgram {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [stage, source] of [
      [gl.VERTEX_SHADER, vertexCode],
      [gl.FRAGMENT_SHADER, code],
    ] as const) {
      const shader = gl.createShader(stage) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.bindAttribLocation(program, 0, 'corner');
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error('the shader does not link here');
    return program;
  }

  /** Sets the state that a draw needs, and forgets the errors of others. */
  begin(): void {
    const { gl } = this;
    for (let kinds = KINDS_OF_ERROR; kinds > 0 && gl.getError();) kinds--;
    for (const name of [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.DITHER, gl.SCISSOR_TEST, gl.STENCIL_TEST])
      gl.disable(name);
    for (const name of [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL])
      gl.pixelStorei(name, false);
    for (const name of [gl.UNPACK_ALIGNMENT, gl.PACK_ALIGNMENT]) gl.pixelStorei(name, 4);
    gl.colorMask(true, true, true, true);
    gl.bindVertexArray?.(null);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.triangle);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  }

  /** Gives `texture`, or a new one, with these contents. */
  store(layout: Layout, cells: Cells | null, texture = this.gl.createTexture()): WebGLTexture {
    const { gl } = this;
    const [stored, channels, type] = this.texelsOf(layout);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
    const { textureWidth, textureHeight } = layout;
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      stored,
      textureWidth,
      textureHeight,
      0,
      channels,
      type,
      cells && this.seenAs(type, cells),
    );
    return texture;
  }

  /** Without a texture, the target is the canvas. */
  target(texture: WebGLTexture | undefined): void {
    const { gl } = this;
    if (gl.isContextLost?.()) throw new Error('the context is lost');
    gl.bindFramebuffer(gl.FRAMEBUFFER, texture ? this.framebuffer : null);
    if (texture) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE)
      throw new Error('cannot draw here');
  }

  read(layout: Layout, texture: WebGLTexture | undefined): Cells {
    const [cells, [, channels, type]] = [newCells(layout), this.texelsOf(layout)];
    this.target(texture);
    this.gl.readPixels(
      0,
      0,
      layout.textureWidth,
      layout.textureHeight,
      channels,
      type,
      this.seenAs(type, cells),
    );
    return cells;
  }

  private texelsOf({ format }: Layout): [stored: number, channels: number, type: number] {
    const { gl } = this;
    if (format === 'float32') return [this.version === 'webgl2' ? gl.RGBA32F : gl.RGBA, gl.RGBA, gl.FLOAT];
    if (format === 'int32') return [gl.RGBA32I, gl.RGBA_INTEGER, gl.INT];
    return format === 'uint32'
      ? [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT]
      : [gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE];
  }

  private seenAs(type: number, cells: Cells): Cells {
    return type === this.gl.UNSIGNED_BYTE ? new Uint8Array(cells.buffer) : cells;
  }
}
