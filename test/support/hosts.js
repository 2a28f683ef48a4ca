import { after } from 'node:test';
import { connect } from 'menupan/testing';
import { launchChromium } from '../../dist/cli/src/session/chromium.js';
import { createAgent } from '../../dist/cli/src/session/agent/agent.js';
import { throughPage } from '../../dist/cli/src/session/agent/in-page.js';
import { installMinimalHost } from './minimal-host.js';
import { ROOT } from './server.js';

/** The hosts that must behave alike. `legacy` and `none` can be opened too. */
export const HOSTS = ['native', 'polyfill', 'minimal'];

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** A fresh browser context on one host, closed when the test `t` ends. */
export async function newContext(t, host, options) {
  const native = host === 'native';
  if (!browsers.has(native)) browsers.set(native, launchChromium({ native }));
  const context = await (await browsers.get(native)).newContext(options);
  t.after(() => context.close());
  if (host === 'polyfill')
    await context.addInitScript({ path: `${ROOT}node_modules/@w3c/webmcp-polyfill/dist/polyfill.js` });
  if (host === 'minimal' || host === 'legacy') await context.addInitScript(installMinimalHost, host);
  return context;
}

export function agentFor(page, host) {
  return host === 'minimal' || host === 'legacy'
    ? createAgent(page, throughPage(page, 'window.minimalHost'))
    : connect(page);
}

/** Opens `url` on one host. `errors` collects console errors and uncaught ones. `before` runs ahead of the load. */
export async function open(t, host, url, { before, ...options } = {}) {
  const page = await (await newContext(t, host, options)).newPage();
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await before?.(page);
  await page.goto(url);
  return { page, errors, agent: await agentFor(page, host) };
}
