// The fields are kept after the # of the address, so they outlast a reload and a link shares them.

/** Browsers refuse to change the address more often than about this. */
const SHORTEST_PAUSE_MS = 150;
let lastKeptAt = -Infinity;
let waiting;

const hashOf = (values) => `#${new URLSearchParams(values)}`;

/** What the address holds, or undefined if it has no kernel. */
export function readAddress() {
  const values = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return 'source' in values ? values : undefined;
}

/** Replaces what the address holds. */
export function keepInAddress(values) {
  clearTimeout(waiting);
  const pause = lastKeptAt + SHORTEST_PAUSE_MS - performance.now();
  if (pause > 0) {
    waiting = setTimeout(keepInAddress, pause, values);
  } else {
    lastKeptAt = performance.now();
    history.replaceState(null, '', hashOf(values));
  }
}

/** Goes on to `next`, so that Back returns to `current`. */
export function moveAddress(current, next) {
  clearTimeout(waiting);
  history.replaceState(null, '', hashOf(current));
  history.pushState(null, '', hashOf(next));
}

export function onAddressChange(listener) {
  addEventListener('popstate', () => (clearTimeout(waiting), listener()));
}
