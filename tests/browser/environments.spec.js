// Pages that restrict Lockstep, or share their context with it.
import { expect, test } from './fixtures.js';

async function openWithPolicy(page, policy) {
  await page.route('**/page.html', async (route) => {
    const body =
      '<!doctype html><script src="/web/dist/lockstep.min.js"></script><script src="/job.js"></script>';
    await route.fulfill({ body, contentType: 'text/html', headers: { 'content-security-policy': policy } });
  });
  // The page's own script does the work, since a policy does not bind what a driver evaluates.
  await page.route('**/job.js', (route) =>
    route.fulfill({ body: `(${job})()`, contentType: 'text/javascript' }),
  );
  await page.goto('/tests/browser/page.html');
  return JSON.parse(await page.title());
}

function job() {
  const outcomes = ['webgl2', 'webgl', 'cpu'].map((mode) => {
    try {
      return new GPU({ mode }).createKernel('function (a) { return a[0] + 1; }', { output: [1] })([2])[0];
    } catch (error) {
      return error.message;
    }
  });
  document.title = JSON.stringify(outcomes);
}

test("a policy of 'self' and 'wasm-unsafe-eval' is enough", async ({ page }) => {
  expect(await openWithPolicy(page, "default-src 'self' 'wasm-unsafe-eval'")).toEqual([3, 3, 3]);
});

test('under a policy that forbids WebAssembly, the error says what to allow', async ({ page }) => {
  const advice = expect.stringContaining("must allow 'wasm-unsafe-eval'");
  expect(await openWithPolicy(page, "default-src 'self'")).toEqual([advice, advice, advice]);
});

test('with no WebGL, the default mode runs on the CPU and a named one throws @cpu', async ({ lockstep }) => {
  const outcome = await lockstep.evaluate(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
    const make = (mode) => new GPU({ mode }).createKernel('function () { return 5; }', { output: [1] });
    const kernel = make();
    try {
      return make('webgl2')();
    } catch (error) {
      return [GPU.isGPUSupported, kernel.backend, kernel()[0], error.message];
    }
  });
  expect(outcome).toEqual([false, 'cpu', 5, expect.stringContaining('WebGL2 is not available')]);
});

test('kernels and three.js take turns on one context, frame by frame @webgl2', async ({ lockstep }) => {
  const frames = await lockstep.evaluate(async () => {
    const THREE = await import('/node_modules/three/build/three.module.js');
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(8, 8);
    const gl = renderer.getContext();
    const map = new THREE.DataTexture(Uint8Array.of(255, 0, 255, 255), 1, 1);
    map.needsUpdate = true;
    const material = new THREE.MeshBasicMaterial({ map, transparent: true });
    const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material));
    const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);

    const gpu = new GPU({ canvas: renderer.domElement, context: gl });
    const step = gpu.createKernel('function (a) { return a[this.thread.x] + this.thread.x; }', {
      output: [3000],
      pipeline: true,
    });
    let state = new Float32Array(3000);
    const frames = [];
    for (let frame = 0; frame < 4; frame++) {
      await new Promise(requestAnimationFrame);
      state = step(state);
      // three.js trusts its own record of the state, so it draws this wrongly if we changed any.
      renderer.render(scene, camera);
      const last = state.toArray()[2999];
      const pixel = new Uint8Array(4);
      gl.readPixels(7, 7, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      frames.push([last, ...pixel, gl.getError()]);
    }
    return frames;
  });
  expect(frames).toEqual([1, 2, 3, 4].map((frame) => [2999 * frame, 255, 0, 255, 255, 0]));
});
