import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertCannotRun, bareTools, menupan, siteFor } from '../../support/cli.js';
import { pageWith } from '../../support/server.js';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';

const PAGES = {
  '/': bareTools({
    echo: '(input) => input',
    leaves: `() => { setTimeout(() => (location.href = '/hit?left'), 300); return { ok: true, navigatingTo: '/hit' }; }`,
    fail: `() => { throw new Error('Out of stock'); }`,
  }),
  '/shop': pageWith(`
      <webmcp-tool name="pay" description="Pay." consequential src="/hit?pay"></webmcp-tool>
      <form toolname="bare" tooldescription="Write." action="/hit"><input name="bare"><button>Go</button></form>`),
};

describe('menupan call', SIDE_BY_SIDE, () => {
  test('an unknown tool is reported, with the tools that the page has', async (t) => {
    const { url } = await siteFor(t, PAGES);
    await assertCannotRun(['call', url, 'ecko'], /no tool "ecko". It has: echo, fail/);
  });

  test('the envelope is printed, and the exit status says whether it is ok', async (t) => {
    const { url } = await siteFor(t, PAGES);
    const done = await menupan(['call', url, 'echo', '-'], { input: '\uFEFF{"이름": "김"}\r\n' });
    assert.deepEqual([done.status, done.json()], [0, { ok: true, result: { 이름: '김' } }]);
    const failed = await menupan(['call', url, 'fail']);
    assert.deepEqual([failed.status, failed.json().error.code], [1, 'failed']);
  });

  for (const [tool, input, refusal, hit] of [
    ['pay', '{}', 'declined', 'pay'],
    ['bare', '{"bare":"x"}', 'needs_person', 'bare=x'],
  ]) {
    test(`"${tool}" runs only with --yes`, async (t) => {
      const { url, hits } = await siteFor(t, PAGES);
      const args = ['call', `${url}/shop`, tool, input];
      const refused = await menupan(args);
      assert.deepEqual([refused.status, refused.json().error.code, hits], [1, refusal, []]);
      const accepted = await menupan([...args, '--yes']);
      assert.deepEqual([accepted.status, hits], [0, [hit]]);
    });
  }

  test('the command stays until a navigation that the reply announced has happened', async (t) => {
    const { url, hits } = await siteFor(t, PAGES);
    assert.equal((await menupan(['call', url, 'leaves'])).status, 0);
    assert.deepEqual(hits, ['left']);
  });

  test('a number that would reach the page as another is refused, unless it is in quotes', async (t) => {
    const { url } = await siteFor(t, PAGES);
    for (const number of ['12345678901234567890', '-1e999']) {
      await assertCannotRun(['call', url, 'echo', `{"id":[${number}]}`], new RegExp(number));
    }
    const input = { id: '"12345678901234567890', price: 0.1, mass: 1e30 };
    const { json } = await menupan(['call', url, 'echo', `\uFEFF${JSON.stringify(input)}`]);
    assert.deepEqual(json().result, input);
  });

  test('input that is not a JSON object in UTF-8 is refused', async (t) => {
    const args = ['call', (await siteFor(t, PAGES)).url, 'echo'];
    await assertCannotRun([...args, '{qty: 2}'], /not JSON/);
    await assertCannotRun([...args, '[]'], /not an object/);
    const latin1 = Buffer.from('{"name":"José"}', 'latin1');
    const utf16 = Buffer.from('\uFEFF{"name":"김"}', 'utf16le');
    for (const [argument, input] of [['-', latin1], ['-', utf16], [latin1.toString()]]) {
      await assertCannotRun([...args, argument], /not UTF-8/, { input });
    }
  });
});
