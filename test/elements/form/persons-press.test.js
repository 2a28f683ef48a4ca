// A form waits for the person's own press, and a submit that the page makes by itself is blocked.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { answer, formTool, openMarkup } from '../../support/markup-site.js';

const GO = '<button>Go</button>';

describe("the person's press", SIDE_BY_SIDE, () => {
  for (const marker of ['aria-required="true"', 'data-val="true" data-val-required="Needed"']) {
    test(`${marker} requires a field, and leaves an empty password to the person`, async (t) => {
      const controls = `<input name="user" ${marker}><input type="password" name="pw" ${marker}>
      <input type="checkbox" name="RememberMe" data-val-required="Needed">${GO}`;
      const { page, agent, received } = await openMarkup(t, formTool(controls));
      assert.deepEqual((await agent.tools())[0].inputSchema.required, ['user']);
      const reply = agent.call('t', { user: 'kim' });
      await Promise.race([page.waitForSelector('[data-webmcp-filled]'), reply]);
      assert.deepEqual(received, []);
      await page.fill('[name=pw]', 'hunter2');
      await page.keyboard.press('Enter');
      assert.equal((await reply).ok, true);
    });
  }

  const SUBMITS_LATER = `<input name="a" onchange="setTimeout(() => {
  form.submit(); form.requestSubmit(); form.querySelector('button').click(); console.log('tried') }, 200)">${GO}`;
  const logged = (page, text) => page.waitForEvent('console', (message) => message.text() === text);

  test("a page's delayed submit is not the person's own", async (t) => {
    // Playwright's own scripts activate the page for a while.
    const idle =
      "<script>setInterval(() => navigator.userActivation.isActive || console.log('idle'), 100)</script>";
    const { page, agent, received } = await openMarkup(
      t,
      formTool(SUBMITS_LATER, 'result-from="#out"') + idle,
    );
    await agent.tools();
    await logged(page, 'idle');
    const reply = agent.call('t', { a: 'x' });
    await logged(page, 'tried');
    assert.equal(await page.locator('[data-webmcp-filled]').count(), 1);
    await page.click('button');
    assert.equal((await reply).result.text, 'Sent');
    assert.equal(received.length, 1);
  });

  for (const [outcome, attributes, sent] of [
    ['sent', undefined, 1],
    ['declined', 'consequential', 0],
  ]) {
    test(`a page's delayed submit is held back after a call that was ${outcome}, and the person's is not`, async (t) => {
      const { page, agent, received } = await openMarkup(t, formTool(SUBMITS_LATER, attributes), {
        routes: { '/send': answer('', 204) },
      });
      await Promise.all([agent.call('t', { a: 'x' }), sent || agent.decline()]);
      await page.evaluate(() =>
        new Promise((resolve) => setTimeout(resolve, 200)).then(() => fetch('/favicon.ico')),
      );
      assert.equal(received.length, sent);
      await Promise.all([page.waitForRequest('**/send'), page.click('button')]);
    });
  }

  test('another tool may submit the form right after a call on it', async (t) => {
    const next = `<webmcp-tool name="next" description="Test." autosubmit>
    <button type="button" onclick="document.forms[0].submit()">Next</button></webmcp-tool>`;
    const { page, agent } = await openMarkup(
      t,
      formTool(GO, 'autosubmit', 'onsubmit="event.respondWith(1)"') + next,
    );
    const [, reply] = await Promise.all([agent.call('t', {}), agent.call('next', {})]);
    assert.equal(reply.navigatingTo, '/send');
    await page.waitForURL('**/send');
  });
});
