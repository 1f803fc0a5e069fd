// Lowering and the IR's reference interpreter, as a backend. They run in a native program of their own,
// so that the interpreter stays out of the bundle.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { compile } from '../../web/scripts/cmake.js';
import { BEYOND_WEBGL1 } from './oracle.js';

function describe(value, name = '') {
  const shape = [];
  for (let part = value; part.length !== undefined; part = part[0]) shape.push(part.length);
  const flatten = (part) => (part.length === undefined ? [Number(part)] : [...part].flatMap(flatten));
  // As text, since JSON has no NaN.
  return { name, shape, boolean: typeof value === 'boolean', elements: flatten(value).join(' ') };
}

export function interpreterBackend() {
  const program = join(compile('native', ['interpret_kernel']).folder, 'tests/native/interpret_kernel');
  return {
    name: 'the interpreter',
    limit: BEYOND_WEBGL1,
    prepare: (source, { constants }) => ({
      run(output, args) {
        const inputs = [
          ...args.map((value) => describe(value)),
          ...Object.entries(constants).map(([name, value]) => describe(value, name)),
        ];
        const input = JSON.stringify({ source, output, inputs });
        const text = execFileSync(program, { input, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
        return text.trim().split(' ').map(Math.fround);
      },
      destroy() {},
    }),
  };
}
