import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { answer, formTool, openMarkup, recordingSite, withLibrary } from '../../support/markup-site.js';

const FIELD = '<input name="a"><button>Go</button>';
const READS = 'autosubmit result-from="#out" error-from=".error"';

describe('submitting a form', SIDE_BY_SIDE, () => {
  for (const host of HOSTS) {
    test(`a bare form is a tool whose listeners see agentInvoked and respondWith, ${host}`, async (t) => {
      const { agent } = await openMarkup(
        t,
        `<webmcp-confirm tool="t"></webmcp-confirm><form toolname="t" tooldescription="Test."
      onsubmit="event.preventDefault(); event.respondWith(Promise.resolve({ agent: event.agentInvoked, a: a.value, pw: pw.value }))">
      ${FIELD}<input type="password" name="pw" value="hunter2"></form>`,
        { host },
      );
      const [reply] = await Promise.all([agent.call('t', { a: 'x' }), agent.accept()]);
      assert.deepEqual(reply, { ok: true, result: { agent: true, a: 'x', pw: '[hidden]' } });
    });
  }

  test('a listener that updates the page later is waited for, past its "Loading…"', async (t) => {
    const later = `onsubmit="event.preventDefault(); out.textContent = 'Loading…'; setTimeout(() => out.textContent = 'Got ' + a.value, 600)"`;
    const { agent, received } = await openMarkup(t, formTool(FIELD, READS, later));
    for (const a of ['x', 'x']) assert.equal((await agent.call('t', { a })).result.text, 'Got x');
    assert.deepEqual(received, []);
  });

  test('a listener that shows an error is a failure, and one that navigates is judged on the next page', async (t) => {
    const listener = `onsubmit="event.preventDefault(); a.value ? setTimeout(() => location = '/send', 80) : e.textContent = 'Empty'"`;
    const { page, agent } = await openMarkup(
      t,
      `${formTool(FIELD, READS, listener)}<p id="e" class="error"></p>`,
    );
    assert.equal((await agent.call('t', {})).error.details, 'Empty');
    assert.deepEqual(await agent.call('t', { a: 'x' }), { ok: true, result: { text: 'Sent' } });
    await page.waitForURL('**/send');
  });

  test('a listener that only stops propagation does not stop the submit', async (t) => {
    const { agent, received } = await openMarkup(
      t,
      formTool(FIELD, READS, 'onsubmit="event.stopPropagation()"'),
    );
    assert.equal((await agent.call('t', {})).result.text, 'Sent');
    assert.equal(received.length, 1);
  });

  for (const [name, attributes, markup] of [
    [
      'a submit listener',
      'autosubmit',
      ['<button>Go</button>', 'onsubmit="event.preventDefault(); this.submit()"'],
    ],
    [
      'a listener that does not prevent the default',
      READS,
      ['<button>Go</button>', 'onsubmit="this.submit()"'],
    ],
    ["the person's button", '', ['<button type="button" onclick="form.submit()">Go</button>']],
  ]) {
    test(`form.submit() from ${name} is sent once and answered`, async (t) => {
      const { page, agent, received } = await openMarkup(
        t,
        formTool(`<input name="a">${markup[0]}`, attributes, markup[1]),
      );
      const pending = agent.call('t', { a: 'x' });
      if (!attributes) await page.click('[data-webmcp-filled] button');
      const outcome = attributes === READS ? { result: { text: 'Sent' } } : { navigatingTo: '/send' };
      assert.deepEqual(await pending, { ok: true, ...outcome });
      await page.waitForURL('**/send');
      assert.deepEqual(
        received.map(({ body }) => body),
        ['a=x'],
      );
    });
  }

  for (const form of [
    '',
    'enctype="text/plain"',
    'enctype="multipart/form-data"',
    'accept-charset="euc-kr"',
    'accept-charset="bogus shift_jis" method="get"',
  ]) {
    test(`an agent's request is the one that a person's would be: ${form || 'default'}`, async (t) => {
      const { page, agent, received, site } = await openMarkup(
        t,
        formTool(
          '<textarea name="a b" dirname="dir"></textarea><input type="file" name="f"><input type="hidden" name="_charset_"><button name="go" value="1">Go</button>',
          undefined,
          form,
        ),
      );
      const text = '한글 日本 😀 &=+~*\nz';
      const attach = () =>
        page.setInputFiles('[name=f]', {
          name: 'é.txt',
          mimeType: 'text/plain',
          buffer: Buffer.from('file'),
        });
      await attach();
      assert.equal((await agent.call('t', { a_b: text })).ok, true);
      await page.goto(site.url);
      await attach();
      await page.fill('textarea', text);
      await page.click('button');
      await page.waitForURL('**/send*');
      const [ours, theirs] = received.map(({ url, body, headers }) =>
        `${url} ${headers['content-type']?.split(';')[0]} ${body}`.replace(/-+WebKit\w+/g, ''),
      );
      assert.equal(ours, theirs);
    });
  }

  test('a form to another origin is left to the browser', async (t) => {
    const other = await recordingSite(t, { '/pay': answer('Pay here') });
    const { page, agent } = await openMarkup(t, formTool(FIELD, READS, `action="${other.url}/pay"`));
    assert.equal((await agent.call('t', { a: 'x' })).navigatingTo, `${other.url}/pay`);
    await page.waitForURL('**/pay');
    assert.equal(other.received.length, 1);
  });

  test('the person sees a failure of their own submit', async (t) => {
    const { page, agent } = await openMarkup(t, formTool(FIELD, 'result-from="#out"'), {
      routes: { '/send': answer('Please log in') },
    });
    const pending = agent.call('t', { a: 'x' });
    await page.click('[data-webmcp-filled] button');
    assert.equal((await pending).ok, false);
    assert.equal(await page.innerText('body'), 'Please log in');
  });

  test('htmx sends the form, and the tool that it swaps in is not registered anew', async (t) => {
    const { head, routes: library } = withLibrary('htmx.org/dist/htmx.js');
    const region = (text) =>
      `<div id="all">${formTool(FIELD, READS, 'hx-post="/send" hx-target="#all" hx-swap="outerHTML"').replace('id="out">', `id="out">${text}`)}</div>`;
    const routes = {
      ...library,
      '/send': (_, response, fields) =>
        setTimeout(
          () =>
            response.writeHead(fields.get('a') === 'bad' ? 500 : 200).end(region(`Got ${fields.get('a')}`)),
          300,
        ),
    };
    const { page, agent, received } = await openMarkup(t, region(''), { host: 'minimal', head, routes });
    for (const a of ['x', 'y']) assert.equal((await agent.call('t', { a })).result.text, `Got ${a}`);
    assert.equal((await agent.call('t', { a: 'bad' })).error.code, 'http_error');
    assert.deepEqual(
      received.map(({ headers }) => headers['hx-request']),
      ['true', 'true', 'true'],
    );
    assert.equal(await page.evaluate('minimalHost.changes'), 1);
  });

  test('Turbo sends the form and renders the next page, whose tools follow', async (t) => {
    const { head, routes: library } = withLibrary('@hotwired/turbo/dist/turbo.es2017-umd.js');
    const next = `<!doctype html>${head}<body><webmcp-tool name="read" description="Read." result-from="#out"></webmcp-tool><p id="out">Next page</p>`;
    const routes = { ...library, '/send': answer('', 303, { location: '/next' }), '/next': next };
    const { page, agent, received } = await openMarkup(t, formTool(FIELD, READS), { head, routes });
    assert.equal((await agent.call('t', { a: 'x' })).result.text, 'Next page');
    assert.equal((await agent.call('read')).result.text, 'Next page');
    await page.goBack();
    await page.waitForSelector('form');
    assert.deepEqual(
      (await agent.tools()).map(({ name }) => name),
      ['t'],
    );
    await agent.call('t', {});
    assert.deepEqual(
      received.map(({ body }) => body),
      ['a=x', 'a='],
    );
  });
});
