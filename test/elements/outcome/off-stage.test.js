// A read-only form or link loads its answer out of sight, and the person's page stays as it was.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { answer, codeOf, json, openMarkup, redirect, slowly } from '../../support/markup-site.js';
import { STRICT_CSP } from '../../support/server.js';

const DENY = { 'x-frame-options': 'DENY' };
const search = (region = '#out', attributes = 'autosubmit', form = '') =>
  `<webmcp-tool name="t" description="Search." readonly ${attributes} result-from="${region}">
    <form action="/find" ${form}><input type="hidden" name="do" value="search"><input name="q"><button id="go">Find</button></form></webmcp-tool>`;
const finding = (t, route, options = {}) =>
  openMarkup(t, search(), { ...options, routes: { '/find': route, ...options.routes } });

describe('reading off stage', SIDE_BY_SIDE, () => {
  for (const host of HOSTS) {
    test(`a search leaves the person's draft, focus, history and form alone, ${host}`, async (t) => {
      const routes = {
        '/find': answer('<main><input autofocus>Two results</main><script>alert(1)</script>'),
      };
      const lock = `onsubmit="go.disabled = true"`;
      const { page, agent, errors } = await openMarkup(
        t,
        `${search('main', undefined, lock)}<main><textarea></textarea></main>`,
        { host, routes },
      );
      await page.fill('textarea', 'My draft');
      const state = () =>
        page.evaluate(() => [
          document.activeElement.value,
          history.length,
          location.href,
          document.forms[0].q.value,
          go.disabled,
          frames.length,
        ]);
      const before = await state();
      assert.deepEqual(await agent.call('t', { q: 'mug' }), {
        ok: true,
        result: { text: 'Two results', url: '/find?q=mug' },
      });
      assert.deepEqual(await state(), before);
      assert.deepEqual(
        errors.filter((error) => error.includes('Menupan')),
        [],
      );
    });
  }

  test('a search changes no token of the forms on the page', async (t) => {
    const revoke = [1, 2, 3]
      .map(
        (n) =>
          `<form method="post" action="/send"><input type="hidden" name="token" value="invite-${n}"><button>Revoke</button></form>`,
      )
      .join('');
    const { page, agent, received } = await openMarkup(t, search() + revoke, {
      routes: { '/find': answer(`<p id="out">Found</p>${revoke}`) },
    });
    await agent.call('t', { q: 'kim' });
    await Promise.all([page.waitForURL('**/send'), page.getByText('Revoke').first().click()]);
    assert.equal(received.at(-1).body, 'token=invite-1');
  });

  const WRITERS = {
    'at once': `out.textContent = 'Results for ' + q`,
    'from a timer': `out.textContent = 'Searching'; setTimeout(() => out.textContent = 'Results for ' + q, 400)`,
    'from a slow request': `out.textContent = '검색 중'; fetch('/api?q=' + q).then((r) => r.json()).then((text) => out.textContent = text)`,
  };
  for (const [when, writer] of Object.entries(WRITERS)) {
    test(`results that a script writes ${when} are read, beside a poll that never ends`, async (t) => {
      const page = answer(
        `<p id="out"></p><script>fetch('/poll').then(() => {}); const q = new URLSearchParams(location.search).get('q'); ${writer}</script>`,
      );
      const { agent } = await finding(t, page, {
        routes: { '/api': slowly(1500, json('"Results for mug"')), '/poll': () => {} },
      });
      assert.equal((await agent.call('t', { q: 'mug' })).result.text, 'Results for mug');
    });
  }

  test('where framing is forbidden the page is read with its styles, without its scripts, and the result says so', async (t) => {
    const page = answer(
      '<link rel="stylesheet" href="site.css"><div id="out"><a href="p/1">Mug</a><p class="off">Sold out</p></div><script src="/x.js"></script>',
    );
    const { agent, received } = await finding(t, page, {
      headers: { ...DENY, ...STRICT_CSP },
      routes: { '/site.css': '.off { display: none }' },
    });
    const { result } = await agent.call('t', { q: 'a' });
    assert.deepEqual([result.text, result.url], ['[Mug](/p/1)', '/find?q=a']);
    assert.match(result.note, /without its scripts/);
    received.length = 0;
    await agent.call('t', { q: 'b' });
    assert.equal(received.length, 1);
  });

  test('where framing is forbidden an empty region is not ok', async (t) => {
    const { agent } = await finding(t, answer('<p id="out"></p><script>out.textContent = "Late"</script>'), {
      headers: DENY,
    });
    assert.equal(codeOf(await agent.call('t', { q: 'a' })), 'unconfirmed');
  });

  for (const [kind, headers] of [
    ['in a frame', {}],
    ['without one', DENY],
  ]) {
    test(`a failure off stage is judged like any other, ${kind}`, async (t) => {
      const answers = {
        down: answer('<p id="out">Oops</p>', 500),
        expired: redirect('/account?next=/find'),
        lost: (_, response) => response.destroy(),
        file: (_, response) => response.setHeader('content-type', 'text/csv').end('a,b'),
      };
      const routes = { '/account': answer('<p id="out">Welcome</p><form><input type="password"></form>') };
      const { agent } = await finding(
        t,
        (request, response, fields) => answers[fields.get('q')](request, response),
        { headers, routes },
      );
      assert.equal(codeOf(await agent.call('t', { q: 'down' })), 'http_error');
      assert.match((await agent.call('t', { q: 'expired' })).error.message, /must sign in/);
      assert.equal(codeOf(await agent.call('t', { q: 'lost' })), 'failed');
      assert.equal((await agent.call('t', { q: 'file' })).result.downloaded, 'find');
    });
  }

  test('a read-only link is read off stage, and any other link navigates', async (t) => {
    const link = (name, attributes) =>
      `<webmcp-tool name="${name}" description="More." autosubmit ${attributes}><a href="/send" target="_blank">More</a></webmcp-tool>`;
    const { page, agent } = await openMarkup(t, link('read', 'readonly result-from="#out"') + link('go', ''));
    assert.deepEqual(await agent.call('read'), { ok: true, result: { text: 'Sent', url: '/send' } });
    assert.deepEqual(await agent.call('go'), { ok: true, navigatingTo: '/send' });
    await page.waitForURL('**/send');
  });

  test('a person who submits a read-only form themselves sees the answer', async (t) => {
    const { page, agent } = await openMarkup(t, search('#out', ''), {
      routes: { '/find': answer('<p id="out">Found</p>') },
    });
    const reply = agent.call('t', { q: 'mug' });
    await page.click('[data-webmcp-filled] button');
    assert.deepEqual([(await reply).result.text, await page.innerText('#out')], ['Found', 'Found']);
  });
});
