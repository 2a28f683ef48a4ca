// Load to registered, and first and warm calls, in native Chromium. Contenders take turns; figures are medians.
import assert from 'node:assert/strict';
import { connect } from 'menupan/testing';
import { launchChromium } from '../../dist/cli/src/session/chromium.js';
import { SITES } from './sites.js';

const BARE = 'bare registerTool';
const BESIDE_FORMS = 'bare, beside forms';
const REGISTERING = [BARE, '@mcp-b/global', 'typed function', 'register()', 'script element', 'form'];
const CALLED = [...REGISTERING, 'repeated forms', 'button', 'endpoint', 'page region'];

/** Coprime with the number of contenders. */
const STRIDES = [1, 3, 7, 9];

const browser = await launchChromium();
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const beside = (values, bare) =>
  `${median(values).toFixed(2)} ms (${(median(values) / median(bare)).toFixed(2)})`;

/** Runs in the page: resolves `window.registered` with the time at which the browser took the last tool. */
function watchRegistration(count) {
  const prototype = Object.getPrototypeOf(document.modelContext);
  const { registerTool } = prototype;
  window.registered = new Promise((resolve) => {
    prototype.registerTool = async function (...parameters) {
      await registerTool.apply(this, parameters);
      if (--count === 0) resolve(performance.now());
    };
  });
}

/** Loads a site in a new page with a cold cache. The blank page first keeps process start-up out of the time. */
async function load(site, count) {
  const page = await browser.newPage();
  await page.goto(`${site.url}/favicon.ico`).catch(() => {});
  await page.addInitScript(watchRegistration, count);
  await page.goto(site.url);
  return { page, milliseconds: await page.evaluate(() => window.registered) };
}

async function withSites(names, count, use) {
  const sites = {};
  for (const name of names) sites[name] = await SITES[name](count);
  await use(Object.entries(sites));
  for (const site of Object.values(sites)) await site.close();
}

const loads = {};
for (const [count, rounds] of [
  [1, 15],
  [100, 11],
  [1000, 5],
]) {
  await withSites([...REGISTERING, BESIDE_FORMS], count, async (sites) => {
    const samples = {};
    for (let round = 0; round < rounds; round++) {
      for (const [name, site] of sites) {
        const { page, milliseconds } = await load(site, count);
        (samples[name] ??= []).push(milliseconds);
        await page.close();
      }
    }
    for (const [name] of sites)
      (loads[name] ??= {})[`${count} tools`] = beside(
        samples[name],
        samples[name.includes('form') ? BESIDE_FORMS : BARE],
      );
  });
}
console.log('Navigation start to all tools registered (ratio to bare)');
console.table(loads);

await withSites(CALLED, 1, async (sites) => {
  const samples = Object.fromEntries(CALLED.map((name) => [name, { first: [], warm: [], large: [] }]));
  for (let round = 0; round < 5; round++) {
    const visits = [];
    for (const [name, site] of sites) {
      const { page } = await load(site, 1);
      const agent = await connect(page);
      visits.push({ name, page, agent, takesSku: 'sku' in (await agent.tools())[0].inputSchema.properties });
    }
    const timeEach = async (kind, sku, among = visits) => {
      for (const { name, agent, takesSku } of among) {
        const start = performance.now();
        const reply = await agent.call('tool_0', takesSku ? { sku } : {});
        samples[name][kind].push(performance.now() - start);
        assert.equal(reply.ok, true, `${name}: ${JSON.stringify(reply.error)}`);
      }
    };
    await timeEach('first', 'p1');
    // Shuffled by turns, as whoever follows a slow call pays for its aftermath.
    for (let call = 0; call < 100; call++)
      await timeEach(
        'warm',
        'p1',
        visits.map((_, index) => visits[(index * STRIDES[call % 4] + call) % visits.length]),
      );
    for (let call = 0; call < 3; call++)
      await timeEach('large', 'x'.repeat(500_000), visits.slice(0, REGISTERING.length));
    for (const { page } of visits) await page.close();
  }
  const column = (name, kind) =>
    samples[name][kind].length ? beside(samples[name][kind], samples[BARE][kind]) : '';
  console.log('Round trip of a call through DevTools (ratio to bare)');
  console.table(
    Object.fromEntries(
      CALLED.map((name) => [
        name,
        {
          first: column(name, 'first'),
          warm: column(name, 'warm'),
          'warm, 500 KB each way': column(name, 'large'),
        },
      ]),
    ),
  );
});

await browser.close();
