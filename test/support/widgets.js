// Pages with real widget libraries, served from `node_modules`.
import { build } from 'rolldown';
import sirv from 'sirv';
import { answer, formTool, openMarkup } from './markup-site.js';
import { DROP_IN, ROOT } from './server.js';

const modules = sirv(`${ROOT}node_modules`, { dev: true });
const tagFor = (file) =>
  file.endsWith('.css')
    ? `<link rel="stylesheet" href="/lib/${file}">`
    : `<script src="/lib/${file}"></script>`;

/** A script that puts the exports of these modules on `window`, for libraries that ship as modules only. */
export async function bundled(source) {
  const plugins = [
    {
      name: 'entry',
      resolveId: (id) => (id === 'entry' ? `${ROOT}entry.js` : null),
      load: (id) => (id === `${ROOT}entry.js` ? source : null),
    },
  ];
  const { output } = await build({
    input: 'entry',
    platform: 'browser',
    plugins,
    write: false,
    logLevel: 'silent',
    output: { format: 'iife', codeSplitting: false },
  });
  return output[0].code;
}

/**
 * Opens a form of `controls`, on which `setUp` makes a widget with `files` or `bundle`. The form posts to a
 * route that answers 204, so that the page stays to be looked at. `sent` gives the fields of each post.
 */
export async function openWidget(
  t,
  { controls, setUp = '', files = [], bundle = '', routes, attributes = 'autosubmit', host, inside = '' },
) {
  const markup = `${formTool(`${controls}<button id="go">Go</button>`, attributes).replace('<form', `${inside}<form`)}
    <script>window.ready = (async () => { const form = document.forms[0]; ${setUp} })()</script>`;
  const opened = await openMarkup(t, markup, {
    host,
    head: `${DROP_IN}${files.map(tagFor).join('')}<script src="/bundle.js"></script>`,
    routes: { '/send': answer('', 204), '/bundle.js': bundle, ...routes },
    fallback: (request, response) =>
      modules(Object.assign(request, { url: request.url.replace('/lib', '') }), response),
  });
  await opened.page.evaluate('ready');
  const posts = () => opened.received.filter(({ url }) => url === '/send');
  return {
    ...opened,
    schema: async () => (await opened.agent.tools()).find(({ name }) => name === 't').inputSchema,
    sent: () => posts().map(({ fields }) => fields),
    bodies: () => posts().map(({ body }) => body),
  };
}
