// The demo's only server code. It stands in for a backend such as Django or Rails: it takes a form's POST and
// redirects to a page that says how it went. A static host has no such server, so this one form fails there.
import { text } from 'node:stream/consumers';
import * as v from 'valibot';
import type { Connect, Plugin } from 'vite';

const PAGE = '/alerts.html';

const Alert = v.object({
  email: v.pipe(v.string(), v.trim(), v.toLowerCase(), v.rfcEmail()),
  destination: v.picklist(['CJU', 'NRT', 'LIS']),
});

export function fareAlerts(): Plugin {
  const alerts = new Set<string>();

  /** Returns the id of the notice that the next page shows. */
  function save(fields: URLSearchParams): string {
    const { success, output } = v.safeParse(Alert, Object.fromEntries(fields));
    if (!success) return 'invalid';
    const alert = JSON.stringify(output);
    if (alerts.has(alert)) return 'duplicate';
    alerts.add(alert);
    return 'saved';
  }

  const handle: Connect.NextHandleFunction = (request, response, next) => {
    if (request.method !== 'POST' || request.url !== PAGE) return next();
    text(request).then((body) => {
      response.writeHead(303, { location: `${PAGE}#${save(new URLSearchParams(body))}` }).end();
    }, next);
  };

  return {
    name: 'demo:fare-alerts',
    configureServer: (server) => void server.middlewares.use(handle),
    configurePreviewServer: (server) => void server.middlewares.use(handle),
  };
}
