/**
 * Defines `globalThis.memory`, whose `peak()` is the most bytes that textures, WebGPU buffers and WebAssembly
 * memories have held. Playwright injects this function as text, so it uses nothing outside itself.
 */
export function watchMemory() {
  const sizes = new Map();
  const memories = new Set();
  let deviceBytes = 0;
  let devicePeak = 0;

  function resize(resource, bytes) {
    deviceBytes += bytes - (sizes.get(resource) ?? 0);
    sizes.set(resource, bytes);
    devicePeak = Math.max(devicePeak, deviceBytes);
  }

  const { prototype } = WebGL2RenderingContext;
  function allocate(gl, format, width, height) {
    const texelBytes = [gl.RGBA32F, gl.RGBA32I, gl.RGBA32UI].includes(format) ? 16 : 4;
    resize(gl.getParameter(gl.TEXTURE_BINDING_2D), width * height * texelBytes);
  }
  const observers = {
    texImage2D: (gl, args) => allocate(gl, ...args.slice(2)),
    texStorage2D: (gl, args) => allocate(gl, ...args.slice(2)),
    deleteTexture: (gl, [texture]) => resize(texture, 0),
  };
  for (const [name, observer] of Object.entries(observers)) {
    const method = prototype[name];
    prototype[name] = function (...args) {
      observer(this, args);
      return method.apply(this, args);
    };
  }

  if (globalThis.GPUDevice) {
    const { createBuffer } = GPUDevice.prototype;
    GPUDevice.prototype.createBuffer = function (descriptor) {
      const buffer = createBuffer.call(this, descriptor);
      resize(buffer, buffer.size);
      return buffer;
    };
    const { destroy } = GPUBuffer.prototype;
    GPUBuffer.prototype.destroy = function () {
      resize(this, 0);
      destroy.call(this);
    };
  }

  for (const name of ['Memory', 'Instance']) {
    WebAssembly[name] = new Proxy(WebAssembly[name], {
      construct(target, args) {
        const made = new target(...args);
        for (const value of [made, ...Object.values(made.exports ?? {})]) {
          if (value instanceof WebAssembly.Memory) memories.add(value);
        }
        return made;
      },
    });
  }

  // A WebAssembly memory never shrinks, so its size is its peak.
  const peak = () => [...memories].reduce((sum, { buffer }) => sum + buffer.byteLength, devicePeak);
  globalThis.memory = { peak };
}
