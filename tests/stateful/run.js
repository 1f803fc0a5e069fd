// Checks a range of seeds. web/scripts/fuzz-stateful.js starts it, with the options as JSON.
const { first, count, mode, without, stopAfter, inBrowser } = JSON.parse(process.argv[2]);
const { open } = await import(inBrowser ? './browser-runner.js' : './node-runner.js');
const runner = await open();

const total = { sequences: 0, steps: 0, failures: 0 };
const summary = () =>
  `${total.sequences} sequences from seed ${first} on ${mode}: ${total.steps} steps, ${total.failures} failed`;

for (let seed = first; seed < first + count && total.failures < stopAfter; seed++) {
  const { operations, failure } = await runner.check({ mode, seed, without });
  total.steps += operations.length;
  if (failure) {
    console.log(`${failure}\n`);
    total.failures++;
  }
  if (++total.sequences % (inBrowser ? 100 : 2000) === 0 && total.sequences < count) console.log(summary());
}
if (mode !== 'cpu' && !runner.hasDrawn()) {
  console.log('No kernel ran on the GPU');
  total.failures++;
}
console.log(summary());
await runner.close?.();
process.exitCode = total.failures > 0 ? 1 : 0;
