// Prepares the page in which kernels are tested, on any target.
import { poseAsCard } from '../harness/pose-as-card.js';
import { shaderFaults } from '../harness/shader-rule.js';
import { watchGpu } from '../harness/watch-gpu.js';

export const TEST_PAGE = '/tests/browser/page.html';

/** Watches a page or a context. Returns a function that lists the breaches of the Direct3D rule since its last call. */
export async function watchShaders(pages) {
  const shaders = new Set();
  await pages.exposeFunction('onShader', (source) => void shaders.add(source));
  await pages.addInitScript(watchGpu);
  return () => {
    const faults = new Set([...shaders].flatMap(shaderFaults));
    shaders.clear();
    return [...faults];
  };
}

/** Makes a freshly loaded page's kernels get a card's code, or for 'software' what the renderer's name brings. */
export async function askForCode(page, code = process.env.LOCKSTEP_CODE ?? 'card') {
  if (code === 'card') await page.evaluate(poseAsCard);
}
