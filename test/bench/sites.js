// The same tools, declared each way that a site can declare them.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import webmcp from 'menupan/vite';
import { build } from 'vite';
import { DROP_IN, pageWith, ROOT, serve } from '../support/server.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');
const description = (index) => `Add product number ${index} of the catalogue to the cart.`;
const definition = (index) => `{
  name: 'tool_${index}', description: '${description(index)}',
  inputSchema: { type: 'object', properties: { sku: { type: 'string', description: 'Product code.' }, qty: { type: 'number', description: 'How many.', default: 1 } }, required: ['sku'], additionalProperties: false },
  execute: ({ sku, qty }) => ({ sku, qty }) }`;
const typed = (index) => `/**
 * ${description(index)}
 * @tool tool_${index}
 * @param sku Product code.
 * @param qty How many.
 */
export function tool${index}(sku: string, qty = 1) { return { sku, qty }; }`;
const direct = (count) =>
  times(count, (index) => `document.modelContext?.registerTool(${definition(index)});`);

const MAIN = '<script type="module" src="/main.js"></script>';
let projects = 0;

async function viteSite(files, plugins = []) {
  const root = `${ROOT}.tmp/bench-site-${process.pid}-${projects++}`;
  mkdirSync(root, { recursive: true });
  for (const [name, text] of Object.entries({ 'index.html': pageWith('', { head: MAIN }), ...files }))
    writeFileSync(join(root, name), text);
  await build({ root, plugins, configFile: false, logLevel: 'error' });
  const site = await serve({ dir: join(root, 'dist') });
  return { url: site.url, close: () => site.close().then(() => rmSync(root, { recursive: true })) };
}

function htmlSite(count, attributes, content = '', script = '', head = DROP_IN) {
  const tools = times(
    count,
    (index) =>
      `<webmcp-tool name="tool_${index}" description="${description(index)}" ${attributes}>${content}</webmcp-tool>`,
  );
  return serve({
    routes: {
      '/': pageWith(`${tools}<p id="out">Empty</p>${script && MAIN}`, { head }),
      '/main.js': script,
      '/stock.json': '{"qty":1}',
    },
  });
}

const PARAMETERS =
  '<webmcp-param name="sku" required description="Product code."></webmcp-param><webmcp-param name="qty" type="number" default="1" description="How many."></webmcp-param>';
const CONTROLS =
  '<label>Product code. <input name="sku" required></label><label>How many. <input name="qty" type="number" value="1"></label><button>Add</button>';
const ANSWER_FORMS =
  "addEventListener('submit', (event) => { event.preventDefault(); event.respondWith(Object.fromEntries(new FormData(event.target))); });";

/** Each builds and serves a site with `count` tools. */
export const SITES = {
  'no tools': () => viteSite({ 'main.js': 'document.title = "Shop";' }),
  'bare registerTool': (count) => viteSite({ 'main.js': direct(count) }),
  '@mcp-b/global': (count) =>
    serve({
      routes: {
        '/': pageWith('', { head: `<script src="/peer.js"></script>${MAIN}` }),
        '/peer.js': readFileSync(`${ROOT}node_modules/@mcp-b/global/dist/index.iife.js`, 'utf8'),
        '/main.js': direct(count),
      },
    }),
  'typed function': (count) =>
    viteSite({ 'main.js': 'document.title = "Shop";', 'tools.ts': times(count, typed) }, [webmcp()]),
  'register()': (count) =>
    viteSite({
      'main.js': `import { register } from 'menupan';\n${times(count, (index) => `register(${definition(index)});`)}`,
    }),
  'script element': (count) =>
    htmlSite(
      count,
      '',
      PARAMETERS,
      "for (const tool of document.querySelectorAll('webmcp-tool')) tool.execute = ({ sku, qty }) => ({ sku, qty });",
    ),
  form: (count) => htmlSite(count, 'autosubmit', `<form>${CONTROLS}</form>`, ANSWER_FORMS),
  // Much of the time on a page of many forms is the browser's own, so they need a baseline of their own.
  'bare, beside forms': (count) => htmlSite(count, '', `<form>${CONTROLS}</form>`, direct(count), ''),
  'repeated forms': (count) =>
    htmlSite(
      count,
      'autosubmit key="sku"',
      times(
        20,
        (index) => `<form><input type="hidden" name="sku" value="p${index}"><button>Add</button></form>`,
      ),
      ANSWER_FORMS,
    ),
  button: (count) =>
    htmlSite(count, 'autosubmit', '<button type="button" onclick="this.value++">Add</button>'),
  endpoint: (count) => htmlSite(count, 'readonly src="/stock.json"', PARAMETERS),
  'page region': (count) => htmlSite(count, 'readonly result-from="#out"'),
};
