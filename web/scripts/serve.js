import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

/** Serves the files under `folder` on loopback, on `port` or any free one. A bare address leads to the demos. */
export async function serve(folder, port = 0) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const redirect = (location) => response.writeHead(302, { location }).end();
    // A page's relative links start from its folder only if its address ends in a slash.
    const [, path, query] = /^((?:\/[\w-]+)+)(\?.*|)$/.exec(request.url) ?? [];
    if (path && existsSync(join(folder, path, 'index.html'))) return redirect(`${path}/${query}`);
    files(request, response, () => {
      if (request.url === '/') redirect('/demos/');
      else response.writeHead(404).end('Not found');
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
