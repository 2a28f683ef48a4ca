// Secrets and hidden text stay out of a reply, also when they come back from the server.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { answer, formTool, json, openMarkup } from '../../support/markup-site.js';

const SEARCH = `<webmcp-tool name="t" description="Search." readonly autosubmit result-from="#out">
  <form action="/find"><input name="q"></form></webmcp-tool>`;
const UUID = '3f2b8c1e-9a4d-4e7b-b1c2-5d6e7f8a9b0c';

const echo = (request, response, fields) => answer(`<p id="out">${fields.get('q')}</p>`)(request, response);

describe('redaction', SIDE_BY_SIDE, () => {
  for (const headers of [{}, { 'x-frame-options': 'DENY' }]) {
    test(`text that only the answering page's style sheet hides is not read, with ${JSON.stringify(headers)}`, async (t) => {
      const routes = {
        '/find': answer(
          '<link rel="stylesheet" href="/a.css"><p id="out"><b class="no">in stock</b> Sold out</p>',
        ),
        '/a.css': '.no { display: none }',
      };
      const { agent } = await openMarkup(t, SEARCH, { routes, headers });
      assert.equal((await agent.call('t', { q: 'mug' })).result.text, 'Sold out');
    });
  }

  test('a short secret is never masked, which would garble text or give it away, and a long one is', async (t) => {
    const typed = {
      cvv: '737',
      card_code: '250',
      exp_year: '2027',
      otp: '481516',
      card_number: '4242424242424242',
    };
    const fields = Object.keys(typed).map((name) => `<input name="${name}">`);
    const { agent, page } = await openMarkup(t, SEARCH + fields.join(''), { routes: { '/find': echo } });
    for (const [name, value] of Object.entries(typed)) await page.fill(`[name=${name}]`, value);
    const echoOf = async (q) => (await agent.call('t', { q })).result.text;
    for (const text of ['735 736 737', '$1,250.00 on 2027-03-04', '481515, 481516'])
      assert.equal(await echoOf(text), text);
    assert.equal(await echoOf('Card 4242 4242 4242 4242.'), 'Card [hidden].');
  });

  test("a record's id in a hidden field stays in links, and an opaque token does not", async (t) => {
    const token = 'Zq81kLm0Pz77aaB3xY';
    const { agent } = await openMarkup(
      t,
      formTool(
        `<input type="hidden" name="product_id" value="${UUID}"><input type="hidden" name="st" value="${token}">`,
      ),
      { routes: { '/send': answer(`<p id="out"><a href="/p/${UUID}">Mug</a> ${token}</p>`) } },
    );
    assert.equal((await agent.call('t')).result.text, `[Mug](/p/${UUID}) [hidden]`);
  });

  test("secrets in JSON are left out and marked, and a failure's messages about them are not", async (t) => {
    const secrets = {
      password: 'pw',
      card_number: '4242',
      cvv: 123,
      api_key: 'k',
      accessToken: 't',
      비밀번호: 'x',
    };
    const plain = {
      token: 'ETH',
      next_page_token: 'CiAKGjBpNDd2',
      has_password: true,
      password_length: 12,
      spin: 3,
    };
    const errors = { password: ['This is too short.'], cvv: '12' };
    const endpoint = (name) => `<webmcp-tool name="${name}" description="Get." src="/${name}"></webmcp-tool>`;
    const routes = { '/a': json([{ user: { ...secrets, ...plain } }]), '/b': json(errors, 422) };
    const { agent } = await openMarkup(t, endpoint('a') + endpoint('b'), { routes });
    const masked = Object.fromEntries(Object.keys(secrets).map((key) => [key, '[hidden]']));
    assert.deepEqual((await agent.call('a')).result, [{ user: { ...masked, ...plain } }]);
    assert.deepEqual((await agent.call('b')).error.details, { ...errors, cvv: '[hidden]' });
  });

  test('the words of a button named after a password are not blotted out', async (t) => {
    const { agent } = await openMarkup(
      t,
      formTool('<input type="submit" name="reset_password" value="Sent">'),
    );
    assert.equal((await agent.call('t', {})).result.text, 'Sent');
  });

  for (const [kind, attributes] of [
    ['by the browser', 'autosubmit'],
    ['off stage', 'readonly autosubmit result-from="#elsewhere"'],
  ]) {
    test(`the address of a search sent ${kind} holds no hidden or ignored value`, async (t) => {
      const controls = `<input name="q"><input type="hidden" name="account" value="a77">
      <input name="note" value="private" data-webmcp-ignore><input name="trap" value="bait" hidden>`;
      const { agent } = await openMarkup(t, formTool(controls, attributes, 'method="get"'), {
        routes: { '/send': answer('<p id="elsewhere">Found</p>') },
      });
      const reply = await agent.call('t', { q: 'mug' });
      assert.equal(reply.navigatingTo ?? reply.result.url, '/send?q=mug');
    });
  }
});
