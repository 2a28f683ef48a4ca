// Writes are real navigations, so the page after a call is the one that a person would get.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import {
  answer,
  codeOf,
  formTool,
  openMarkup,
  recordingSite,
  redirect,
  slowly,
  toolNames,
} from '../../support/markup-site.js';
import { pageWith } from '../../support/server.js';
import { until } from '../../support/until.js';

const FIELD = '<input name="a"><button>Go</button>';
const PENDING = 'Submitted. Call read_outcome on the next page to learn whether it worked.';
const UNFOLLOWED = { follow: false };
const filled = (markup, text) => markup.replace('<p id="out">', `<p id="out">${text}`);
const dynamic = (render) => (request, response, fields) => answer(render(fields))(request, response);

describe('a call that navigates', SIDE_BY_SIDE, () => {
  for (const host of HOSTS) {
    test(`a POST is pending, and the answering page offers its outcome until the next navigation, ${host}`, async (t) => {
      const routes = {
        '/send': redirect('/done'),
        '/done': answer('<p id="out">Sent</p><a href="/done?2">On</a>'),
      };
      const { page, agent, received } = await openMarkup(t, formTool(FIELD), { host, routes });
      assert.deepEqual(await agent.call('t', { a: 'x' }, UNFOLLOWED), {
        ok: true,
        navigatingTo: '/send',
        pending: PENDING,
      });
      for (const _ of [1, 2])
        assert.deepEqual(await agent.call('read_outcome'), { ok: true, result: { text: 'Sent' } });
      assert.equal((await agent.tools())[0].annotations.readOnlyHint, true);
      assert.equal(received[0].headers['sec-fetch-mode'], 'navigate');
      await Promise.all([page.waitForURL('**/done?2'), page.click('a')]);
      assert.deepEqual(await toolNames(agent), []);
    });
  }

  test('a row whose hidden id is empty until its first save is saved twice as one row', async (t) => {
    const rows = new Map();
    const render = (id = '') =>
      filled(formTool(`<input type="hidden" name="id" value="${id}"><input name="qty">`), [...rows.values()]);
    const save = (fields) => {
      const id = fields.get('id') || String(rows.size + 1);
      rows.set(id, fields.get('qty'));
      return render(id);
    };
    const { agent } = await openMarkup(t, render(), { routes: { '/send': dynamic(save) } });
    for (const qty of ['5', '6']) assert.equal((await agent.call('t', { qty })).result.text, qty);
    assert.deepEqual([...rows], [['1', '6']]);
  });

  test('a region tool reads what a write changed outside its own result', async (t) => {
    const render = (status) =>
      `${formTool('<button>Mark shipped</button>')}<p id="order">${status}</p>
    <webmcp-tool name="order" description="Read." readonly result-from="#order"></webmcp-tool>`;
    const { agent } = await openMarkup(t, render('New'), {
      routes: { '/send': answer(filled(render('Shipped'), 'Done')) },
    });
    await agent.call('t');
    assert.equal((await agent.call('order')).result.text, 'Shipped');
  });

  test("the answering page's scripts run, so its buttons work", async (t) => {
    const routes = {
      '/send': answer(
        '<div id="out"><button>0</button></div><script>out.firstChild.onclick = (e) => e.target.textContent++</script>',
      ),
    };
    const { page, agent } = await openMarkup(t, formTool(FIELD), { routes });
    await agent.call('t');
    await page.click('#out button');
    assert.equal(await page.innerText('#out'), '1');
  });

  test('each form keeps its own nonce', async (t) => {
    const other = (age) =>
      `<form method="post" action="/other"><input type="hidden" name="nonce" value="other-${age}"><button id="other">Go</button></form>`;
    const render = (age) => formTool(`<input type="hidden" name="nonce" value="own-${age}">`) + other(age);
    const routes = { '/send': answer(filled(render('new'), 'Sent')), '/other': answer('') };
    const { page, agent, received } = await openMarkup(t, render('old'), { routes });
    await agent.call('t');
    await Promise.all([page.waitForURL('**/other'), page.click('#other')]);
    assert.deepEqual(
      received.map(({ body }) => body),
      ['nonce=own-old', 'nonce=other-new'],
    );
  });

  test('a one-time message reaches both the agent and the person, each time, and a standing banner does not', async (t) => {
    let flash = '';
    const render = () =>
      `<p role="alert">We use cookies</p>${formTool(FIELD, 'autosubmit')}<p role="status">${flash}</p>`;
    const routes = {
      '/send': (...exchange) => ((flash = 'Saved'), redirect('/home')(...exchange)),
      '/home': (...exchange) => (answer(render())(...exchange), (flash = '')),
    };
    const { page, agent } = await openMarkup(t, render(), { routes });
    for (const _ of [1, 2]) assert.deepEqual((await agent.call('t')).result, { messages: ['Saved'] });
    assert.equal(await page.getByRole('status').innerText(), 'Saved');
  });

  test('redirects are followed as for a person: a 308, a fragment, and another site', async (t) => {
    const gateway = await recordingSite(t, {
      '/pay': (_, response) => response.setHeader('content-type', 'text/html').end('Pay'),
    });
    const routes = {
      '/send': (request, response, fields) =>
        ({
          slash: redirect('/send/', 308),
          fragment: redirect('/list#new'),
          pay: redirect(`${gateway.url}/pay`),
        })[fields.get('a')](request, response),
      '/send/': dynamic((fields) => `<p id="out">Got ${fields.get('a')}</p>`),
      '/list': answer('<p id="out">List</p><p id="new">New</p>'),
    };
    const { page, agent, site } = await openMarkup(t, formTool(FIELD), { routes });
    assert.equal((await agent.call('t', { a: 'slash' })).result.text, 'Got slash');
    await page.goto(site.url);
    await agent.call('t', { a: 'fragment' });
    assert.equal(await page.innerText(':target'), 'New');
    await page.goto(site.url);
    assert.equal((await agent.call('t', { a: 'pay' })).pending, PENDING);
    assert.equal(page.url(), `${gateway.url}/pay`);
    await page.goto(`${site.url}/list`);
    assert.deepEqual(await toolNames(agent), []);
  });

  test('after a refused post, the person submits with the fresh single-use token', async (t) => {
    let token = 0;
    const render = () => formTool(`<input type="hidden" name="captcha" value="c${token}">${FIELD}`);
    const send = (request, response, fields) => {
      const status = fields.get('captcha') !== `c${token++}` ? 403 : fields.get('a') ? 200 : 422;
      answer(filled(render(), status), status)(request, response);
    };
    const { page, agent } = await openMarkup(t, render(), { routes: { '/send': send } });
    assert.equal(codeOf(await agent.call('t')), 'http_error');
    await page.fill('[name=a]', 'mine');
    await page.click('button');
    await page.locator('#out', { hasText: '200' }).waitFor();
  });

  for (const type of ['text/csv', 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet']) {
    test(`${type} with no attachment header is downloaded, from a form and from an endpoint`, async (t) => {
      const endpoint = '<webmcp-tool name="e" description="Export." src="/send"></webmcp-tool>';
      const routes = { '/send': (_, response) => response.setHeader('content-type', type).end('PK,1') };
      const { page, agent } = await openMarkup(t, formTool(FIELD) + endpoint, { routes });
      for (const name of ['t', 'e']) {
        const [reply] = await Promise.all([agent.call(name), page.waitForEvent('download')]);
        assert.match(reply.result.downloaded, /^send/);
      }
    });
  }

  test('scripts that fail to load after the POST leave the call pending, not failed', async (t) => {
    for (const lost of ['**/menupan/**', '**/menupan/call-*']) {
      const { page, agent, received } = await openMarkup(
        t,
        formTool(FIELD, 'consequential result-from="#out"'),
      );
      const reply = agent.call('t', { a: 'x' });
      await page.getByRole('alertdialog').waitFor();
      await page.route(lost, (route) => route.abort());
      await agent.accept();
      assert.deepEqual([(await reply).pending, received.length, await toolNames(agent)], [PENDING, 1, []]);
    }
  });

  test('on a page without Menupan, the helper reports what the browser saw', async (t) => {
    const plain = (status) => (_, response) =>
      response.writeHead(status, { 'content-type': 'text/html' }).end('<p>Plain');
    const answers = {
      200: plain(200),
      500: plain(500),
      204: plain(204),
      drop: (_, response) => response.destroy(),
    };
    const routes = { '/send': (request, response, fields) => answers[fields.get('a')](request, response) };
    const { page, agent, site } = await openMarkup(t, formTool(FIELD), { routes });
    assert.deepEqual(await agent.call('t', { a: '204' }), { ok: true });
    assert.equal(codeOf(await agent.call('read_outcome')), 'unconfirmed');
    const replies = [];
    for (const a of ['200', '500', 'drop']) {
      await page.goto(site.url);
      replies.push(await agent.call('t', { a }));
    }
    assert.deepEqual([replies[0].pending, ...replies.map(codeOf)], [PENDING, 'ok', 'http_error', 'failed']);
  });

  /** An agent inside the page, which knows nothing of what the browser sees. */
  const callInPage = (page, name, input = {}) =>
    page.evaluate(
      async ([wanted, given]) => {
        const tool = (await minimalHost.getTools()).find((found) => found.name === wanted);
        return tool && JSON.parse(await minimalHost.executeTool(tool, given));
      },
      [name, input],
    );

  test('while a request is under way calls are busy, and a page that stays offers read_outcome', async (t) => {
    const routes = { '/send': (_, response) => response.writeHead(204).end() };
    const { page, received } = await openMarkup(t, formTool(FIELD), { host: 'minimal', routes });
    await page.waitForSelector('webmcp-tool:state(registered)');
    await page.clock.install();
    assert.equal((await callInPage(page, 't', { a: 'x' })).pending, PENDING);
    assert.equal(codeOf(await callInPage(page, 't', { a: 'y' })), 'busy');
    await until(() => received.length === 1);
    await page.clock.fastForward(8000);
    assert.equal(codeOf(await until(() => callInPage(page, 'read_outcome'))), 'unconfirmed');
    assert.equal(codeOf(await callInPage(page, 't', { a: 'x' })), 'busy');
    assert.equal((await callInPage(page, 't', { a: 'y' })).pending, PENDING);
    await until(() => received.length === 2);
    assert.deepEqual(
      received.map(({ body }) => body),
      ['a=x', 'a=y'],
    );
  });

  test('a load that is stopped is unconfirmed, and the next page does not answer for it', async (t) => {
    const markup = `${formTool(FIELD)}<a href="/next">Next</a>
    <script>navigation.addEventListener('navigate', (e) => e.formData && (window.tries = (window.tries ?? 0) + 1) > 1 && setTimeout(stop, 200))</script>`;
    const { page, agent } = await openMarkup(t, markup, {
      routes: { '/send': () => {}, '/next': answer('<p id="out">Other</p>') },
    });
    assert.equal(codeOf(await agent.call('t')), 'unconfirmed');
    assert.equal(codeOf(await agent.call('read_outcome')), 'unconfirmed');
    await Promise.all([page.waitForURL('**/next'), page.click('a')]);
    assert.deepEqual(await toolNames(agent), []);
  });

  test('what waits in sessionStorage holds no argument, result or secret', async (t) => {
    const markup = filled(
      formTool(
        `${FIELD}<input type="password" name="pw" value="hunter2-hunter2">`,
        undefined,
        'method="get"',
      ),
      'Earlier result',
    );
    const { page, agent } = await openMarkup(t, markup, { routes: { '/send': pageWith('', { head: '' }) } });
    await agent.call('t', { a: 'my-argument' });
    const stored = await page.evaluate(() => JSON.stringify(sessionStorage));
    assert.match(stored, /#out/);
    assert.doesNotMatch(stored, /my-argument|Earlier|hunter2/);
  });

  test('a secret that the next page echoes is masked there', async (t) => {
    const markup = formTool('<input name="card" autocomplete="cc-number" value="4242424242424242">');
    const routes = { '/send': answer('<p id="out">Paid with 4242 4242 4242 4242, order 42424242</p>') };
    const { agent } = await openMarkup(t, markup, { routes });
    assert.equal((await agent.call('t')).result.text, 'Paid with [hidden], order 42424242');
  });

  test('read_outcome never answers for a later call', async (t) => {
    const next =
      '<p id="out">Sent</p><webmcp-tool name="b" description="Press." autosubmit><button onclick="out.textContent = 1">B</button></webmcp-tool>';
    const { agent } = await openMarkup(t, formTool(FIELD), { routes: { '/send': answer(next) } });
    await agent.call('t');
    await agent.call('b');
    assert.deepEqual(await toolNames(agent), ['b']);
  });

  test('a page in between that sends the browser on by script passes the call along', async (t) => {
    const routes = {
      '/send': `<script>location.replace('/done')</script>`,
      '/done': answer('<p id="out">Paid</p>'),
    };
    for (const [attributes, expected] of [
      [undefined, 'ok'],
      ['autosubmit', 'unconfirmed'],
    ]) {
      const { agent } = await openMarkup(t, formTool(FIELD, attributes), { routes });
      assert.equal(codeOf(await agent.call('t')), expected);
    }
  });

  test('what is submitted is what the form held then, whatever its listeners do next', async (t) => {
    const listener = `onsubmit="setTimeout(() => this.reset()); go.disabled = false; window.heard = (window.heard ?? 0) + 1; sessionStorage.heard = heard"`;
    const markup = formTool(
      '<input name="a"><button id="go" name="op" value="save">Go</button>',
      undefined,
      listener,
    );
    const { page, agent, received } = await openMarkup(t, markup, {
      routes: { '/send': slowly(50, answer('<p id="out">Sent</p>')) },
    });
    await agent.call('t', { a: 'x' });
    assert.deepEqual(
      [received.map(({ body }) => body), await page.evaluate('sessionStorage.heard')],
      [['a=x&op=save'], '1'],
    );
  });

  for (const host of HOSTS) {
    test(`a bare form that names no region answers with the next page's JSON-LD, ${host}`, async (t) => {
      const routes = { '/find': answer('<script type="application/ld+json">{"@type":"Flight"}</script>') };
      const form =
        '<form toolname="t" tooldescription="Find." toolautosubmit action="/find"><input name="a"></form>';
      const { agent } = await openMarkup(t, form, { host, routes });
      assert.deepEqual(await agent.call('t', { a: 'x' }), { ok: true, result: [{ '@type': 'Flight' }] });
    });
  }
});
