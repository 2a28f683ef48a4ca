import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from '../../../support/consent-site.js';
import { until } from '../../../support/until.js';

const INSPECTOR = '<webmcp-panel inspect></webmcp-panel>';
const WIDE_BUTTONS = '<button class="wide">Search</button>'.repeat(40);
const CSS =
  '.wide { display: block; width: 100%; height: 40px } #chat { position: fixed; right: 0; top: 45%; height: 60px }';
const PHONE = { width: 360, height: 640 };

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const boxesOf = (locator) =>
  locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

test('on a phone the launcher covers no control, fixed or not, and stays put as the page scrolls', async (t) => {
  const body = `${WIDE_BUTTONS}<button id="chat">Chat</button>${INSPECTOR}`;
  const { page } = await visit(t, body, { css: CSS, viewport: PHONE });
  const launcher = await page.locator('.launcher').boundingBox();
  for (const top of [0, 333, 2000]) {
    await page.evaluate((y) => scrollTo(0, y), top);
    assert.deepEqual(await page.locator('.launcher').boundingBox(), launcher);
    const controls = await boxesOf(page.locator('body > button'));
    assert.deepEqual([controls.length, controls.filter((box) => overlap(box, launcher))], [41, []]);
  }
});

test('a page with no control at its edge keeps its whole width', async (t) => {
  const { page } = await visit(t, `<button>Buy</button>${INSPECTOR}`, { viewport: PHONE });
  await page.locator('.launcher').waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.offsetWidth), PHONE.width);
});

for (const [width, height, pageWidth] of [
  [360, 640, 360],
  [900, 700, 900],
  [1366, 650, 966],
]) {
  test(`at ${width}×${height} the page stays readable, and a second tool opens in view`, async (t) => {
    const properties = Object.fromEntries([...'abcdefghijkl'].map((name) => [name, { type: 'string' }]));
    const tool = { inputSchema: { type: 'object', properties } };
    const { page } = await visit(t, WIDE_BUTTONS + INSPECTOR, {
      css: CSS,
      viewport: { width, height },
      tools: { first: tool, second: tool },
    });
    await page.locator('.launcher').click();
    const second = page.getByRole('button', { name: 'second' });
    await second.click();
    const header = await page.locator('.top').boundingBox();
    for (const locator of [second, page.getByLabel('a', { exact: true })]) {
      const { y } = await locator.boundingBox();
      assert.ok(y >= header.y + header.height && y < height, `${y} px from the top`);
    }
    assert.equal(await page.evaluate(() => document.documentElement.offsetWidth), pageWidth);
    await page.evaluate(() => scrollTo(0, 1e6));
    assert.ok(
      !overlap(await page.locator('.wide').last().boundingBox(), await page.locator('.drawer').boundingBox()),
    );
  });
}

test('the drawer stays open over a reload, and Escape closes it', async (t) => {
  const { page } = await visit(t, INSPECTOR);
  await page.locator('.launcher').click();
  await page.reload();
  await page.getByRole('button', { name: 'Close' }).press('Escape');
  await page.locator('.launcher:focus').waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.offsetWidth === innerWidth), true);
});

const FIXED_HEIGHTS = {
  'whose height is 100%': 'html, body { height: 100% }',
  'that scrolls inside a shell':
    'html, body { height: 100%; margin: 0; overflow: hidden } main { height: 100vh; overflow: auto }',
};

for (const [kind, layout] of Object.entries(FIXED_HEIGHTS)) {
  test(`on a page ${kind}, the wheel brings the last control above the drawer`, async (t) => {
    const body = `<main>${WIDE_BUTTONS}</main><webmcp-panel inspect open></webmcp-panel>`;
    const { page } = await visit(t, body, { css: `${CSS} ${layout}`, viewport: PHONE });
    const drawer = await page.locator('.drawer').boundingBox();
    await page.mouse.move(100, 100);
    await until(async () => {
      await page.mouse.wheel(0, 2000);
      const { y, height } = await page.locator('.wide').last().boundingBox();
      return y >= 0 && y + height <= drawer.y + 1;
    });
  });
}
