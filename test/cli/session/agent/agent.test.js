import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { after, describe, test } from 'node:test';
import { connect } from 'menupan/testing';
import { newContext, open } from '../../../support/hosts.js';
import { pageWith, serve } from '../../../support/server.js';
import { bareTools } from '../../../support/cli.js';
import { SIDE_BY_SIDE } from '../../../support/side-by-side.js';

const other = await serve({ routes: { '/': bareTools({ remote: `() => 'from afar'` }) } });
const otherSite = other.url.replace('127.0.0.1', 'localhost');
const site = await serve({
  routes: {
    '/': bareTools({
      echo: '(input) => ({ keys: Object.keys(input), input })',
      give: '({ value }) => value',
      log: '({ n }) => (window.order ??= []).push(n)',
      fail: `() => { throw new Error('Out of stock'); }`,
      hang: '(_, { signal }) => { window.pending = signal; return new Promise(() => {}); }',
      leave: `() => { location.href = '/next'; return new Promise(() => {}); }`,
      depart: `() => { setTimeout(() => (location.href = '/next'), 100); return { ok: true, navigatingTo: '/next' }; }`,
    }),
    '/next': bareTools({ echo: `() => 'next page'` }),
    '/framed': bareTools(
      { echo: `() => 'top'` },
      `<iframe src="/inner"></iframe><iframe allow="tools" src="${otherSite}"></iframe>`,
    ),
    '/inner': bareTools({ echo: `() => 'inner'`, near: `() => 'from nearby'` }),
    '/french': pageWith(
      `<script>document.modelContext.registerTool({ name: 'a', description: 'A.', inputSchema: { description: 'Café' }, execute() {} })</script>`,
      { head: '' },
    ),
    '/late': pageWith('<script type="module">import("/late.js")</script>', { head: '' }),
    '/late.js': (_, response) =>
      setTimeout(() => {
        response.setHeader('content-type', 'text/javascript');
        response.end(
          `document.modelContext.registerTool({ name: 'late', description: 'Late.', execute() {} })`,
        );
      }, 700),
    '/forms': pageWith(
      ['next', 'missing']
        .map((to) => `<form toolname="to_${to}" tooldescription="Go." toolautosubmit action="/${to}"></form>`)
        .join(''),
      { head: '' },
    ),
    '/missing': (_, response) => response.writeHead(404, { 'content-type': 'text/html' }).end('<p>Gone'),
  },
});
after(() => Promise.all([site.close(), other.close()]));

const names = async (agent) => (await agent.tools()).map((tool) => tool.name);

describe('the agent of menupan/testing', SIDE_BY_SIDE, () => {
  for (const host of ['native', 'polyfill']) {
    test(`${host}: an agent connected before navigation follows the page, and lists titles`, async (t) => {
      const page = await (await newContext(t, host)).newPage();
      const agent = await connect(page);
      await page.goto(site.url);
      assert.equal((await agent.tools()).length, 7);
      await page.goto(`${site.url}/next`);
      assert.deepEqual(await agent.tools(), [
        {
          name: 'echo',
          title: 'Title of echo',
          description: 'Description of echo.',
          inputSchema: { type: 'object' },
          annotations: { readOnlyHint: false, untrustedContentHint: false, consequentialHint: false },
        },
      ]);
    });

    test(`${host}: listing waits for a script that was already loading`, async (t) => {
      const { agent } = await open(t, host, `${site.url}/late`);
      assert.deepEqual(await names(agent), ['late']);
    });

    test(`${host}: any site's reply becomes an envelope`, async (t) => {
      const { agent } = await open(t, host, site.url);
      for (const value of [
        'text',
        'café',
        { name: '3 × café' },
        3,
        [1],
        { ok: true, id: 3 },
        { content: [] },
      ]) {
        assert.deepEqual(await agent.call('give', { value }), { ok: true, result: value });
      }
      for (const value of [{ ok: false, error: 'No' }, { isError: true }]) {
        assert.deepEqual((await agent.call('give', { value })).error.details, value);
      }
      const { error } = await agent.call('fail');
      assert.equal(error.code, 'failed');
      if (host === 'native') assert.equal(error.message, 'Error: Out of stock');
    });

    test(`${host}: keys in any script, __proto__, deep nesting and broken text reach the tool`, async (t) => {
      const { page, agent } = await open(t, host, site.url);
      const deep = JSON.parse(`${'{"a":'.repeat(400)}1${'}'.repeat(400)}`);
      assert.equal((await agent.call('log', { n: deep })).ok, true);
      assert.equal((await agent.call('log', { n: '\ud83d' })).ok, true);
      assert.equal(await page.evaluate('order[1].charCodeAt(0)'), 0xd83d);
      const input = { nested: { 이름: '김' } };
      assert.deepEqual((await agent.call('echo', input)).result.input, input);
      assert.deepEqual((await agent.call('echo', JSON.parse('{"__proto__":1}'))).result.keys, ['__proto__']);
    });

    test(`${host}: calls arrive in order, and leave no listener behind`, async (t) => {
      const { page, agent } = await open(t, host, site.url);
      const { signal } = new AbortController();
      const numbers = [...Array(8).keys()];
      await Promise.all(numbers.map((n) => agent.call('log', { n }, { signal })));
      assert.deepEqual(await page.evaluate('order'), numbers);
      assert.deepEqual(getEventListeners(signal, 'abort'), []);
    });

    test(`${host}: a call does not list the tools again`, async (t) => {
      const { page, agent } = await open(t, host, site.url);
      await agent.call('echo');
      await page.evaluate(
        () => void (document.modelContext.getTools = () => Promise.reject(new Error('Listed'))),
      );
      assert.equal((await agent.call('give', { value: 1 })).result, 1);
    });

    test(`${host}: a cancellation has reached the page when the call returns`, async (t) => {
      const { page, agent } = await open(t, host, site.url);
      const controller = new AbortController();
      const call = agent.call('hang', {}, controller);
      await page.waitForFunction('window.pending');
      controller.abort();
      assert.equal((await call).error.code, 'cancelled');
      assert.equal(await page.evaluate('pending.aborted'), true);
      assert.equal((await agent.call('log', {}, controller)).error.code, 'cancelled');
      assert.equal(await page.evaluate('window.order'), undefined);
    });

    test(`${host}: a call is answered when its page navigates or closes`, async (t) => {
      const { page, agent } = await open(t, host, site.url);
      const endings = [() => agent.call('leave'), () => page.goto(otherSite), () => page.close()];
      for (const end of endings) {
        await page.goto(site.url);
        const call = agent.call('hang');
        await page.waitForFunction('window.pending');
        const [{ error }, own] = await Promise.all([call, end()]);
        assert.equal(error.code, 'cancelled');
        assert.match(error.message, /may have run/);
        if (end === endings[0]) assert.deepEqual(own.error, error);
      }
      await assert.rejects(agent.call('echo'), /page is closed/);
    });

    test(`${host}: a disposed agent has cancelled its calls, and leaves the page as it found it`, async (t) => {
      const page = await (await newContext(t, host)).newPage();
      await page.goto(site.url);
      const listeners = () =>
        page
          .eventNames()
          .map((name) => [name, page.listenerCount(name)])
          .filter(([, n]) => n);
      const before = listeners();
      const agent = await connect(page);
      const [call, accepting] = [agent.call('hang'), assert.rejects(agent.accept())];
      await page.waitForFunction('window.pending');
      await agent.dispose();
      await accepting;
      assert.deepEqual(
        [(await call).error.code, await page.evaluate('pending.aborted')],
        ['cancelled', true],
      );
      assert.deepEqual(listeners(), before);
      await assert.rejects(agent.call('echo'), /disposed/);
      assert.equal((await (await connect(page)).call('give', { value: 1 })).result, 1);
    });

    test(`${host}: after navigatingTo, the next call meets the next page`, async (t) => {
      const { agent } = await open(t, host, site.url);
      await agent.call('depart');
      assert.equal((await agent.call('echo')).result, 'next page');
    });
  }

  for (const when of ['before', 'after']) {
    test(`connected ${when} the load, tools in iframes are listed with their frame and can be called`, async (t) => {
      const page = await (await newContext(t, 'native')).newPage();
      const early = when === 'before' && (await connect(page));
      await page.goto(`${site.url}/framed`);
      const agent = early || (await connect(page));
      assert.deepEqual(
        (await agent.tools()).map(({ name, frame }) => [name, frame]),
        [
          ['echo', undefined],
          ['echo', `${site.url}/inner`],
          ['near', `${site.url}/inner`],
          ['remote', `${otherSite}/`],
        ],
      );
      const replies = await Promise.all(['echo', 'near', 'remote'].map((name) => agent.call(name)));
      assert.deepEqual(
        replies.map(({ result }) => result),
        ['top', 'from nearby', 'from afar'],
      );
      await page.evaluate(() => document.querySelectorAll('iframe').forEach((frame) => frame.remove()));
      assert.deepEqual(await names(agent), ['echo']);
    });
  }

  test("a browser's own form answers with where it went, or with the error status", async (t) => {
    const { page, agent } = await open(t, 'native', `${site.url}/forms`);
    assert.deepEqual((await agent.tools())[0].nativeForm, { autosubmit: true });
    assert.deepEqual(await agent.call('to_next'), { ok: true, navigatingTo: `${site.url}/next?` });
    await page.goto(`${site.url}/forms`);
    assert.equal((await agent.call('to_missing')).error.code, 'http_error');
  });

  test('a call made while the page navigates goes to the page that results', async (t) => {
    const { page, agent } = await open(t, 'native', site.url);
    const callDuring = async (status) => {
      const held = new Promise((resolve) => (site.routes['/held'] = (_, response) => resolve(response)));
      await Promise.all([
        page.waitForRequest('**/held'),
        page.evaluate('void setTimeout(() => (location = "/held"))'),
      ]);
      const call = agent.call('echo');
      (await held).writeHead(status, { 'content-type': 'text/html' }).end(site.routes['/next']);
      return (await call).result;
    };
    await page.evaluate('location.hash = "a"; history.pushState({}, "", "?b"); history.back()');
    assert.equal((await agent.call('echo')).ok, true);
    assert.deepEqual((await callDuring(204)).keys, []);
    assert.equal(await callDuring(200), 'next page');
  });

  test('a schema with Latin-1 letters is listed', async (t) => {
    const { agent } = await open(t, 'native', `${site.url}/french`);
    assert.deepEqual((await agent.tools())[0].inputSchema, { description: 'Café' });
  });

  test('a page without WebMCP is explained', async (t) => {
    const { agent } = await open(t, 'none', `${site.url}/forms`);
    await assert.rejects(agent.tools(), /has no WebMCP.*--enable-features=WebMCP/);
  });
});
