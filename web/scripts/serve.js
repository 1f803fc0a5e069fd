import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/** Serves the files under `folder` on loopback, on `port` or any free one. A bare address leads to the demos. */
export async function serve(folder, port = 0) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) =>
    files(request, response, () => {
      if (request.url === '/') response.writeHead(302, { location: '/demos/' }).end();
      else response.writeHead(404).end('Not found');
    }),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
