// These tests call as `menupan call` does, with no person to ask. In consent-relay.test.js, there is one.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { callWithConsent } from '../../../../dist/cli/src/session/consent/call-with-consent.js';
import { Tab, toolNamed } from '../../../../dist/cli/src/session/tab.js';
import { bareTools, siteFor } from '../../../support/cli.js';
import { newContext } from '../../../support/hosts.js';
import { pageWith } from '../../../support/server.js';
import { SIDE_BY_SIDE } from '../../../support/side-by-side.js';

const SHOP = pageWith(`
  <webmcp-tool name="rate" description="Rate." src="/hit?rate" method="post"></webmcp-tool>
  <webmcp-tool name="wrapped" description="Write."><form action="/hit"><input name="wrapped"><button name="op" value="delete">Delete</button><button name="op" value="save">Save</button></form></webmcp-tool>
  <webmcp-tool name="login" description="Sign in."><form action="/hit"><input name="user"><input type="password" name="p" required><button>Go</button></form></webmcp-tool>`);
const PLAIN = bareTools({
  asks: `() => confirm('Sure?') && 'done'`,
  insists: `() => { if (!confirm('Sure?')) throw new Error('Stopped'); }`,
});

/**
 * Opens `html` in a new tab, and makes one call. Resolves with its reply, and the requests that it caused.
 */
async function callOn(t, html, name, input, { yes } = {}) {
  const { url, hits } = await siteFor(t, { '/': html });
  const tab = await Tab.create(await (await newContext(t, 'native')).newPage(), false);
  await tab.open(new URL(url));
  const tool = toolNamed(await tab.waitForTools(name), name);
  const reply = await callWithConsent(tab, tool, input, { yes, advice: 'Add --yes.' });
  await tab.settle();
  return { ...reply, hits };
}

describe('a call with nobody to ask', SIDE_BY_SIDE, () => {
  for (const [name, input, refusal, hit] of [
    ['rate', {}, 'declined', 'rate{}'],
    ['wrapped', { wrapped: 'x', op: 'save' }, 'needs_person', 'wrapped=x&op=save'],
  ]) {
    test(`"${name}" runs only with --yes`, async (t) => {
      const refused = await callOn(t, SHOP, name, input);
      assert.deepEqual([refused.error.code, refused.hits], [refusal, []]);
      const accepted = await callOn(t, SHOP, name, input, { yes: true });
      assert.deepEqual([accepted.ok, accepted.hits], [true, [hit]]);
    });
  }

  test('--yes does not stand in for a password', async (t) => {
    const { error } = await callOn(t, SHOP, 'login', { user: 'a' }, { yes: true });
    assert.equal(error.code, 'needs_person');
  });

  test("a page's own confirm() gets the same answer as a dialog", async (t) => {
    assert.equal((await callOn(t, PLAIN, 'asks', {})).error.code, 'declined');
    assert.equal((await callOn(t, PLAIN, 'asks', {}, { yes: true })).result, 'done');
  });

  test('a tool that throws when its confirm() is told no counts as declined', async (t) => {
    const { error } = await callOn(t, PLAIN, 'insists', {});
    assert.equal(error.code, 'declined');
    assert.match(error.details, /Stopped/);
  });
});
