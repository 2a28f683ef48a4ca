import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { open } from './hosts.js';
import { DROP_IN, pageWith, ROOT, serve } from './server.js';

/** A route that answers with a page. */
export const answer =
  (body, status = 200, headers = {}) =>
  (_request, response) =>
    response
      .writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers })
      .end(pageWith(body));

export const json =
  (value, status = 200) =>
  (_request, response) =>
    response
      .writeHead(status, { 'content-type': 'application/json' })
      .end(typeof value === 'string' ? value : JSON.stringify(value));

/** A site whose `received` lists each request to `routes`, with its body and its form fields. */
export async function recordingSite(t, routes, headers, fallback) {
  const received = [];
  const site = await serve({ headers, fallback });
  t.after(site.close);
  for (const [path, route] of Object.entries(routes)) {
    site.routes[path] =
      typeof route !== 'function'
        ? route
        : async (request, response) => {
            const body = String(await buffer(request));
            const { method, url, headers: sent } = request;
            const fields = new URLSearchParams(method === 'GET' ? url.split('?')[1] : body);
            received.push({ method, url, body, headers: sent, fields: Object.fromEntries(fields) });
            route(request, response, fields);
          };
  }
  return { ...site, received };
}

/** Opens a page of `markup`. `/send` answers with `<p id="out">Sent</p>`. */
export async function openMarkup(t, markup, { host = 'native', routes, headers, head, fallback } = {}) {
  const site = await recordingSite(
    t,
    { '/': pageWith(markup, { head }), '/send': answer('<p id="out">Sent</p>'), ...routes },
    headers,
    fallback,
  );
  return { ...(await open(t, host, site.url)), site, received: site.received };
}

/** A tool `t` around a form that posts to `/send`, and its result region. */
export const formTool = (controls, attributes = 'autosubmit result-from="#out"', form = '') =>
  `<webmcp-tool name="t" description="Test." ${attributes}><form ${form} method="post" action="/send">${controls}</form></webmcp-tool><p id="out"></p>`;

export const redirect =
  (location, status = 303) =>
  (_request, response) =>
    response.writeHead(status, { location }).end();

/** A route that answers as `route` does, after a while. */
export const slowly =
  (milliseconds, route) =>
  (...exchange) =>
    setTimeout(route, milliseconds, ...exchange);

/** The head of a page with the drop-in script and one library, and the route that serves the library. */
export const withLibrary = (path) => ({
  head: `${DROP_IN}<script src="/library.js"></script>`,
  routes: { '/library.js': readFileSync(`${ROOT}node_modules/${path}`, 'utf8') },
});

/** `ok`, or the error's code. */
export const codeOf = (reply) => (reply.ok ? 'ok' : reply.error.code);

export const toolNames = async (agent) => (await agent.tools()).map(({ name }) => name);
