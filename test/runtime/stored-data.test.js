// These values are what release 0.1.0 wrote, byte for byte. They must open in every later release.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, rowsIn, visit } from '../support/consent-site.js';

const STORED = {
  localStorage: {
    'menupan:approvals':
      '{"version":1,"items":[{"tool":"pay","fingerprint":"yVBzI7QJovihibXrC+8m+Q6Xvjc9EFVPgQF9KxRpMgg="}]}',
  },
  sessionStorage: {
    'menupan:approvals':
      '{"version":1,"items":[{"tool":"comment","title":"Post a comment","fingerprint":"tJHX0KBMz40uy4Sv99n4GIurPmMnYtao97NNtHo9Rw8="}]}',
    'menupan:calls':
      '{"version":1,"items":[{"tool":"slow","time":1798904460741,"outcome":"running"},{"tool":"comment","title":"Post a comment","time":1798904459653,"outcome":"done"},{"tool":"pay","time":1798904459076,"outcome":"done"},{"tool":"comment","title":"Post a comment","time":1798904459033,"outcome":"failed"},{"tool":"pay","time":1798904458810,"outcome":"declined"}]}',
  },
};

const PAGE = `<webmcp-panel></webmcp-panel>
  <webmcp-confirm tool="pay" remember="always"></webmcp-confirm>
  <webmcp-tool name="comment" label="Post a comment" description="Post a comment." autosubmit>
    <form method="dialog"><label>Your comment <input name="text" required maxlength="80"></label><button>Post</button></form>
    <webmcp-confirm remember="session"></webmcp-confirm>
  </webmcp-tool>`;

const withStored = (stored) => (page) =>
  page.addInitScript((storages) => {
    for (const [storage, items] of Object.entries(storages)) Object.assign(window[storage], items);
  }, stored);

test('the approvals of 0.1 are listed, and spare a function and a form their dialogs', async (t) => {
  const { page, agent, part } = await visit(t, PAGE, { before: withStored(STORED) });
  await part('tools').getByText('Allowed without asking').nth(1).waitFor();
  assert.deepEqual(await rowsIn(part('approvals')), [
    'Post a comment Until you close this tab Forget',
    'Pay Always Forget',
  ]);
  await page.evaluate(() => addEventListener('submit', (event) => event.respondWith(event.preventDefault())));
  assert.equal(await codeOf(agent.call('pay')), 'ok');
  assert.equal(await codeOf(agent.call('comment', { text: 'Hello' })), 'ok');
});

test('the calls of 0.1 are listed, and a new call joins them', async (t) => {
  const { agent, part } = await visit(t, PAGE, { before: withStored(STORED) });
  await agent.call('pay');
  await part('calls').locator('li').nth(5).waitFor();
  assert.deepEqual(await part('calls').locator('.badge').allTextContents(), [
    'Done',
    'Outcome unknown',
    'Done',
    'Done',
    'Failed',
    'Declined',
  ]);
});

test('the off switch of 0.1 keeps the tools off', async (t) => {
  const { agent, part } = await visit(t, PAGE, {
    before: withStored({ localStorage: { 'menupan:off': '{"version":1}' } }),
  });
  assert.equal(await part('switch').isChecked(), false);
  assert.deepEqual(await agent.tools(), []);
});
