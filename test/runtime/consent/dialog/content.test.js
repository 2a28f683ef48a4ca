import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, codeOf, LOOKS, visit } from '../../../support/consent-site.js';

const inputSchema = {
  type: 'object',
  properties: {
    zipCode: { type: 'string' },
    qty: { type: 'integer', title: 'Quantity', default: 1 },
    gift_wrap: { type: 'boolean', default: false },
    note: { type: 'string' },
    lines: { type: 'array', items: { type: 'object', properties: { sku: { type: 'string' } } } },
  },
};
const tools = { pay: { inputSchema, title: 'Pay for the cart' } };
const gate = (attributes = '', inside = '') =>
  `<webmcp-confirm tool="pay" ${attributes}>${inside}</webmcp-confirm>`;
const rowsIn = (dialog) =>
  dialog
    .locator('dl > div')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));

test('it names the site and the tool, and lists every argument under a readable label, defaults included', async (t) => {
  const { page, ask, dialog } = await visit(t, gate(), { tools });
  await ask('pay', { zipCode: '04524', note: '', lines: [{ sku: 'p1' }, { sku: 'p2' }] });
  const text = await dialog.innerText();
  for (const expected of [new URL(page.url()).host, 'Pay for the cart', 'Tool: pay', 'Does pay.'])
    assert.ok(text.includes(expected), expected);
  assert.deepEqual(Object.fromEntries(await rowsIn(dialog)), {
    'Zip code': '04524',
    Quantity: '1',
    'Gift wrap': 'No',
    Note: 'empty',
    'Lines › 1 › Sku': 'p1',
    'Lines › 2 › Sku': 'p2',
  });
});

test('values are text, set apart from the site’s words, in the message and in a template', async (t) => {
  const template = '<template><b title="{zipCode}">Item {lines.0.sku}</b></template>';
  const { ask, dialog, part } = await visit(
    t,
    gate('message="Ship to {zipCode}, {note} {typo}?"', template),
    { tools },
  );
  await ask('pay', { zipCode: '<img src=x>{qty}', lines: [{ sku: 'p\u202e1' }] });
  assert.deepEqual(await part('value').allTextContents(), ['<img src=x>{qty}', 'none', 'p⟨U+202E⟩1']);
  assert.match(await part('message').textContent(), /none \{typo\}\?Item/);
  assert.equal(await dialog.locator('img').count(), 0);
  assert.equal(await dialog.locator('b').getAttribute('title'), '{zipCode}');
});

const HUGE = {
  'a long word': { note: `${'x'.repeat(200_000)}END` },
  'a megabyte of Korean words': { note: `${'한글 '.repeat(140_000)}END` },
  'a run of line breaks': { note: `${'start '.repeat(99)}${'\n'.repeat(5000)}END` },
  'thousands of lines': {
    lines: Array.from({ length: 5000 }, (_, n) => ({ sku: n < 4999 ? `p${n}` : 'END' })),
  },
};
for (const [name, input] of Object.entries(HUGE)) {
  test(`${name} is all there, says that it scrolls, and leaves the buttons on a phone’s screen`, async (t) => {
    const viewport = { width: 320, height: 480 };
    const { agent, ask, dialog, part, runs } = await visit(t, gate('message="Send {note} now?"'), {
      tools,
      viewport,
    });
    const { reply } = await ask('pay', input);
    assert.match(await part('values').textContent(), /END.*\d characters/s);
    assert.ok((await part('message').textContent()).length < 150);
    assert.ok(await dialog.getByText('Scroll to see everything.').isVisible());
    for (const box of [await part('accept').boundingBox(), await dialog.boundingBox()])
      assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= 320 && box.y + box.height <= 480);
    await agent.accept();
    await reply;
    assert.deepEqual(await runs(), [{ qty: 1, gift_wrap: false, ...input }]);
  });
}

for (const [look, options] of Object.entries(LOOKS)) {
  test(`the dialog passes axe and fits: ${look}`, async (t) => {
    const { page, ask, dialog, errors } = await visit(
      t,
      gate('message="Ship to {zipCode}?" remember="always"'),
      { tools, ...options },
    );
    await ask('pay', { zipCode: '04524', note: 'Leave it at the door. '.repeat(40) });
    await assertAccessible(page, 'webmcp-confirm');
    await page.locator('[part=accept][aria-disabled=false]').waitFor();
    await assertAccessible(page, 'webmcp-confirm');
    const tooWide = await dialog
      .locator('div')
      .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).length);
    assert.equal(tooWide, 0);
    assert.deepEqual(errors, []);
  });
}

test('strings follow the nearest lang, and can be replaced one by one', async (t) => {
  const body = `<div lang="KO">${gate(`strings='{"decline":"안 할래요"}'`)}</div>`;
  const { page, agent, ask, part } = await visit(t, body, { tools });
  const first = await ask();
  assert.deepEqual(
    [await part('accept').textContent(), await part('decline').textContent()],
    ['허용', '안 할래요'],
  );
  await agent.decline();
  assert.equal(await codeOf(first.reply), 'declined');
  await page.evaluate(() => {
    document.querySelector('div').lang = 'de';
    document.querySelector('webmcp-confirm').strings = { timeLeft: 'Noch {time}' };
  });
  await ask();
  assert.equal(await part('accept').textContent(), 'Accept');
  assert.match(await part('timer').textContent(), /^Noch 0:\d\d$/);
});

test('custom properties and parts theme it, also from a hidden gate', async (t) => {
  const css = 'div { --webmcp-accent: rgb(1, 2, 3) } .shop::part(dialog) { border-radius: 3px }';
  const { ask, part } = await visit(t, `<div hidden dir="rtl">${gate('class="shop"')}</div>`, { tools, css });
  await ask();
  const style = (name, property) =>
    part(name).evaluate((element, key) => getComputedStyle(element)[key], property);
  assert.equal(await style('accept', 'backgroundColor'), 'rgb(1, 2, 3)');
  assert.equal(await style('dialog', 'borderRadius'), '3px');
  assert.equal(await style('dialog', 'direction'), 'rtl');
});
