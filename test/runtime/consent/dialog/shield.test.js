// The dialog comes and goes under a person's hands, which are busy with something else.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, codeOf, visit } from '../../../support/consent-site.js';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const armed = (page) => page.locator('[part=accept][aria-disabled=false]').waitFor();

/** Counts in `reached` the events of these types that reach the page. */
const count = (page, ...types) =>
  page.evaluate((all) => {
    window.reached = 0;
    for (const type of all)
      document.querySelector('main').addEventListener(type, (event) => (reached++, event.preventDefault()));
  }, types);

for (const button of ['accept', 'decline']) {
  for (const gesture of ['tap', 'click']) {
    test(`a double ${gesture} on ${button} does not reach the page button beneath it`, async (t) => {
      const css = 'main button { position: fixed; inset: 0; width: 100%; height: 100% }';
      const { page, ask, part } = await visit(t, '<main><button>Delete all</button></main>', {
        ...PHONE,
        css,
        tools: { pay: { confirm: true } },
      });
      await count(page, 'click', 'pointerdown', 'dblclick', 'touchend');
      const { reply } = await ask();
      await armed(page);
      const { x, y } = await part(button).boundingBox();
      if (gesture === 'click') await page.mouse.dblclick(x + 10, y + 10);
      else await Promise.all([0, 3].map((slip) => page.touchscreen.tap(x + 10 + slip, y + 10)));
      await reply;
      assert.equal(await page.evaluate('reached'), 0);
      await page.mouse.click(5, 5);
      assert.notEqual(await page.evaluate('reached'), 0);
    });
  }

  test(`Enter twice, and held, on ${button} does not submit the field that gets the focus back`, async (t) => {
    const { page, ask, part, runs } = await visit(t, '<main><form><input></form></main>', {
      tools: { pay: { confirm: true } },
    });
    await count(page, 'submit');
    await page.focus('input');
    const { reply } = await ask();
    await armed(page);
    await part(button).focus();
    await Promise.all([page.keyboard.press('Enter'), page.keyboard.press('Enter')]);
    await Promise.all(Array.from({ length: 5 }, () => page.keyboard.down('Enter')));
    await page.keyboard.up('Enter');
    await reply;
    assert.deepEqual(
      [await page.evaluate('reached'), (await runs()).length],
      [0, button === 'accept' ? 1 : 0],
    );
  });
}

test('keys do nothing in a dialog that opens in mid-sentence, until the person pauses', async (t) => {
  const { page, ask, dialog, runs } = await visit(t, '<textarea></textarea>', {
    tools: { pay: { confirm: true } },
    frozen: true,
  });
  await page.locator('textarea').pressSequentially('Dear');
  const { reply } = await ask();
  for (const key of ['Space', 'a', 'Tab', 'Space', 'Enter', 'b', 'Space']) {
    await page.clock.runFor(300);
    await page.keyboard.press(key);
  }
  assert.deepEqual([await dialog.count(), await runs()], [1, []]);
  await page.clock.runFor(1000);
  await page.keyboard.press('Space');
  assert.equal(await codeOf(reply), 'declined');
});

test('for a long text, the dialog shows what changes', async (t) => {
  const lines = Array.from({ length: 60 }, (_, n) => `Clause ${n} says that the tenant pays 100 each month.`);
  const body = `<webmcp-tool name="edit" description="Edit." consequential><form><textarea name="text">${lines.join('\n')}</textarea></form></webmcp-tool>`;
  const { page, ask } = await visit(t, body, { tools: {} });
  await ask('edit', { text: lines.with(7, lines[7].replace('100', '900')).toSpliced(40, 1).join('\n') });
  assert.deepEqual(
    (await page.locator('del').allInnerTexts()).map((text) => text.replace('↵', '').trim()),
    ['100', lines[40]],
  );
  assert.deepEqual(
    (await page.locator('ins').allInnerTexts()).map((text) => text.trim()),
    ['900', ''],
  );
  await assertAccessible(page, 'webmcp-confirm');
});
