// The CPU's threads on pages that allow more than most, or less. tests/cases/threads.js runs on the usual page.
import { expect, test } from './fixtures.js';

const ISOLATED = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

async function open(page, headers) {
  const body = '<!doctype html><script src="/web/dist/lockstep.min.js"></script>';
  await page.route('**/page.html', (route) => route.fulfill({ body, contentType: 'text/html', headers }));
  await page.goto('/tests/browser/page.html');
}

const LONG =
  'function (n) { let v = this.thread.x; for (let i = 0; i < n; i++) v = (v * 5 + 1) & 1023; return v; }';

test('an isolated page shares its memory with the workers @cpu', async ({ page }) => {
  test.slow();
  await open(page, ISOLATED);
  const orders = await page.evaluate(async () => {
    const { default: cases } = await import('/tests/cases/threads.js');
    const { runCase } = await import('/tests/harness/run-case.js');
    const kinds = new Set();
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (order, transferred) {
      kinds.add(order.memory ? 'shared' : 'copied');
      postMessage.call(this, order, transferred);
    };
    for (const testCase of cases) await runCase(testCase, 'cpu');
    return [...kinds];
  });
  expect(orders).toEqual(['shared']);
});

test('a policy that forbids workers leaves one thread, and says so @cpu', async ({ page }) => {
  await open(page, { 'content-security-policy': "worker-src 'none'" });
  const outcome = await page.evaluate(async (source) => {
    const gpu = new GPU({ mode: 'webasm' });
    const kernel = gpu.createKernel(source, { output: [1 << 17], asyncMode: true });
    const pipeline = gpu.createPipeline((n) => kernel(n));
    const values = [await kernel(1024), await kernel(1024), await pipeline(1024)].map((list) => list[7]);
    return [values, pipeline.executorKind, kernel.fallbackReason, pipeline.fallbackReason];
  }, LONG);
  const reason = expect.stringMatching(/one thread here, as a worker did not start: ./);
  expect(outcome).toEqual([[7, 7, 7], 'fused-sync', reason, reason]);
});

for (const [kind, headers] of Object.entries({ isolated: ISOLATED, usual: {} })) {
  test(`on the ${kind} page, a worker that is ended fails its call, and no later one @cpu`, async ({
    page,
  }) => {
    await open(page, headers);
    const outcome = await page.evaluate(async (source) => {
      const kernel = new GPU({ mode: 'cpu' }).createKernel(source, { output: [1 << 17], asyncMode: true });
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = postMessage;
        this.terminate();
      };
      const failure = await kernel(1 << 20).catch((error) => error.message);
      return [failure, (await kernel(1024))[7]];
    }, LONG);
    expect(outcome).toEqual([expect.stringMatching(/A worker thread failed/), 7]);
  });
}
