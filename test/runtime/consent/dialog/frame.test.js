import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, LOOKS, visit } from '../../../support/consent-site.js';
import { PAY } from '../../../support/sample-tools.js';

const tools = { pay: PAY };
const gate = (attributes) => `<webmcp-confirm tool="pay" ${attributes}></webmcp-confirm>`;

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
