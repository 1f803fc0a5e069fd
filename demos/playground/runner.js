// The page's side of the worker. The build embeds its script, since a file:// page may not load one.
/* global PLAYGROUND_WORKER */
const script = URL.createObjectURL(new Blob([PLAYGROUND_WORKER], { type: 'text/javascript' }));

let worker;
/** `{ runs, resolve }` of the request that awaits its reply. */
let latest;

/** Gives up on the request under way, which resolves to null. A run can be ended only with its worker. */
export function cancel() {
  if (latest?.runs) {
    worker.terminate();
    worker = undefined;
  }
  latest?.resolve(null);
  latest = undefined;
}

/** Compiles `job`, and runs it if `runs`. Resolves to the worker's reply, or to null if cancelled. */
export function ask(job, { runs }) {
  cancel();
  return new Promise((resolve) => {
    const request = (latest = { runs, resolve });
    function reply(data) {
      if (latest === request) latest = undefined;
      resolve(data);
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (port1.close(), reply(data));
    worker ??= new Worker(script);
    worker.onerror = ({ message = 'This page may not start a worker.' }) => reply({ error: { message } });
    worker.postMessage({ job, runs }, [port2]);
  });
}
