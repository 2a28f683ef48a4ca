import { after } from 'node:test';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { open } from './hosts.js';
import { runtimeRoutes } from './runtime-site.js';
import { DROP_IN, pageWith, ROOT, serve, STRICT_CSP } from './server.js';

const RUNTIME = '<script type="module" src="/main.js"></script>';
const AXE = readFileSync(`${ROOT}node_modules/axe-core/axe.min.js`, 'utf8');

// `offer` registers a tool that notes each run in `runs`.
const MAIN = `import { register } from '/runtime/menupan.js';
window.runs = [];
window.offer = (name, more, options) =>
  register({ name, description: 'Does ' + name + '.', inputSchema: { type: 'object' },
    execute: (input) => void runs.push(input), ...more }, options);`;

export const site = await serve({
  headers: STRICT_CSP,
  routes: { ...(await runtimeRoutes('/runtime')), '/main.js': MAIN },
});
after(() => site.close());

let pages = 0;

/** Serves `body` under a strict CSP, and returns its address. */
export function publish(body, { lang, css = '', elements = true } = {}) {
  const path = `/page-${++pages}`;
  site.routes[`${path}.css`] = css;
  const head = `${elements ? DROP_IN : ''}${RUNTIME}<link rel="stylesheet" href="${path}.css">`;
  site.routes[path] = pageWith(body, { lang, head });
  return site.url + path;
}

/**
 * Opens `body` with `tools` registered. With `frozen`, time moves only through `page.clock`.
 * `ask` calls a tool and resolves, once its dialog is open, with `{ reply }`.
 */
export async function visit(t, body, options = {}) {
  const {
    host = 'native',
    tools = { pay: {} },
    frozen,
    before,
    lang,
    css,
    elements = true,
    ...context
  } = options;
  const opened = await open(t, host, publish(body, { lang, css, elements }), {
    ...context,
    async before(page) {
      if (frozen) await page.clock.install({ time: 0 });
      await before?.(page);
    },
  });
  const { page, agent } = opened;
  page.setDefaultTimeout(20_000);
  if (elements && host !== 'none')
    await page.evaluate(() => customElements.whenDefined('webmcp-panel').then(() => {}));
  await offer(page, tools);
  if (frozen) await page.clock.pauseAt(3_600_000);
  const dialog = page.locator('dialog[open][role=alertdialog]');
  return {
    ...opened,
    dialog,
    part: (name) => page.locator(`[part~="${name}"]`),
    runs: () => page.evaluate(() => window.runs),
    async ask(name = 'pay', input = {}, callOptions = undefined) {
      const reply = agent.call(name, input, callOptions);
      reply.catch(() => {});
      await dialog.waitFor();
      return { reply };
    },
  };
}

export function offer(page, tools) {
  return page.evaluate(
    (all) => Promise.all(Object.entries(all).map(([name, more]) => window.offer(name, more))),
    tools,
  );
}

export async function codeOf(reply) {
  const { ok, error } = await reply;
  return ok ? 'ok' : error.code;
}

/** The text of each item in one of the panel's lists. */
export const rowsIn = async (list) =>
  (await list.locator('li').allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());

/** Moves the real mouse onto an element, whether or not that takes input. */
export async function pointAt(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
}

export async function clickOn(page, locator) {
  await pointAt(page, locator);
  await page.mouse.down();
  await page.mouse.up();
}

export async function assertAccessible(page, selector) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  const { violations } = await page.evaluate((within) => axe.run(within, { preload: false }), selector);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/** Every state in which the dialog and the panel must look finished. */
export const LOOKS = {
  light: {},
  dark: { colorScheme: 'dark' },
  'forced colours': { forcedColors: 'active' },
  'a 320 px phone': { viewport: { width: 320, height: 480 } },
  'right to left': { lang: 'ar" dir="rtl' },
  Korean: { lang: 'ko-KR' },
};
