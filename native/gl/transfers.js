// Uploads, and reads that wait.

// Floats that travel as RGBA8 are the same memory, seen as bytes.
const asTexels = (array, type) =>
  type === GLctx.UNSIGNED_BYTE ? new Uint8Array(array.buffer, array.byteOffset, array.byteLength) : array;

const texelBytes = (type) => (type === GLctx.UNSIGNED_BYTE ? 4 : 16);

// A browser may learn of a loss only after the read that it spoiled. Such a read writes nothing, so a mark
// left in the array shows it. Should the data happen to equal one mark, it cannot equal the other.
/** @param {Gl} gl */
const readSucceeds = (gl, array, read) => {
  const last = array.length - 1;
  for (const mark of [91, 173]) {
    array[last] = mark;
    read();
    if (array[last] !== mark) return !gl.isContextLost();
  }
  return false;
};

addToLibrary({
  $asTexels: asTexels,
  $texelBytes: texelBytes,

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

  $readSucceeds: readSucceeds,

  // The system provides a new array's pages only as they are written, which can take as long as a light
  // kernel does. So that is done now, while the GPU works, and not after it.
  lockstep_gl_new_cells: (format, bytes) => {
    const PAGE_BYTES = 4096;
    const array = Module.host.allocate(format, bytes);
    if (bytes >= 64 * PAGE_BYTES) {
      GLctx.flush();
      for (let i = 0; i < array.length; i += PAGE_BYTES / array.BYTES_PER_ELEMENT) array[i] = 0;
    }
    return Module.host.hold(array);
  },

  lockstep_gl_read__deps: ['$asTexels', '$texelBytes', '$readSucceeds'],
  lockstep_gl_read: (value, channels, type, width, fromRow, rows, toRow, step) => {
    const gl = GLctx;
    const array = Module.host.cells(value);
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
});
