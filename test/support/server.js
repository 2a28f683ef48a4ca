import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const DROP_IN = '<script type="module" src="/menupan/webmcp.js"></script>';
export const STRICT_CSP = {
  'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'",
};

const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json' };
const dropIn = sirv(`${ROOT}dist/browser`, { dev: true });

/** A whole page around `body`, with the drop-in script. */
export const pageWith = (body, { lang = 'en', head = DROP_IN } = {}) =>
  `<!doctype html><html lang="${lang}"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="/favicon.ico"><title>Test</title>${head}<body>${body}</body></html>`;

/**
 * A site on loopback, with the drop-in script under /menupan/.
 * `routes` maps a path to its text or to a request handler, and may be added to later. `dir` or `fallback`
 * serves the rest.
 */
export async function serve({ routes = {}, dir, fallback, headers = {} } = {}) {
  const files = dir ? sirv(dir, { dev: true, dotfiles: true }) : fallback;
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const route = routes[pathname];
    if (typeof route === 'function') return route(request, response);
    if (route !== undefined) {
      response.setHeader('content-type', `${TYPES[extname(pathname)] ?? 'text/html'}; charset=utf-8`);
      return response.end(route);
    }
    if (pathname === '/favicon.ico') return response.writeHead(204).end();
    if (pathname.startsWith('/menupan/')) {
      request.url = request.url.slice('/menupan'.length);
      return dropIn(request, response);
    }
    return files ? files(request, response) : response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    routes,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
