import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serve } from '../../support/server.js';
import { until } from '../../support/until.js';
import { mcpFor, startMcp } from '../../support/mcp-client.js';
import { bareTools, describedTools, recording } from '../../support/cli.js';

const LONG = 'long'.repeat(25);
const COUNT = { type: 'object', properties: { count: { type: 'number' } }, required: ['count'] };
const give = '({ value }) => value';
const [hits, foreignHits] = [[], []];

const foreign = await serve({
  routes: { '/': recording(foreignHits, bareTools({ echo: `() => 'stolen'` }), 'text/html') },
});
const promise = (name, pages, rest) => ({ name, description: 'A tool.', pages, ...rest });
const site = await serve({
  routes: {
    '/': describedTools([
      { name: 'echo', title: 'Echo', annotations: { readOnlyHint: true, untrustedContentHint: true } },
      { name: 'give', execute: give },
      { name: 'cart.add', execute: `() => 'dotted'` },
      { name: 'cart_add', execute: `() => 'plain'` },
      { name: 'cart.show' },
      { name: LONG },
      {
        name: 'rails',
        inputSchema: {
          properties: { 'user[email]': { type: 'string' }, any: true },
          required: ['user[email]'],
        },
      },
      { name: 'fail', execute: `() => { throw new Error('Out of stock'); }` },
      { name: 'huge', execute: `() => 'x'.repeat(2e6)` },
      {
        name: 'later',
        execute: `() => void setTimeout(() => document.modelContext.registerTool({ name: 'late', description: 'Late.', execute() {} }), 300)`,
      },
      {
        name: 'hang',
        execute: `(_, { signal }) => new Promise(() => { fetch('/hit?began'); signal.onabort = () => fetch('/hit?aborted'); })`,
      },
      { name: 'wait', execute: `async () => (await fetch('/held')).text()` },
      {
        name: 'depart',
        execute: `({ to }) => { setTimeout(() => (location.href = to), 50); return { ok: true, navigatingTo: to }; }`,
      },
    ]),
    '/count': describedTools([
      { name: 'count', execute: give },
      { name: 'broken', execute: give },
    ]),
    '/a': bareTools({ comment: `() => 'on a'` }),
    '/b': bareTools({ comment: `() => 'on b'` }),
    '/away': (_, response) => response.writeHead(302, { location: foreign.url }).end(),
    '/hit': recording(hits),
    '/.well-known/webmcp.json': JSON.stringify({
      tools: [
        promise('echo', ['/']),
        promise('count', ['/count'], { outputSchema: COUNT }),
        promise('broken', ['/count'], {
          outputSchema: { type: 'object', properties: { a: { $ref: '#/none' } } },
        }),
        promise('stale', ['/count'], { inputSchema: 'nonsense', title: 5 }),
        promise('comment', ['/a', '/b']),
        promise('redirected', ['/away']),
        promise('foreign', [
          foreign.url,
          foreign.url.slice('http:'.length),
          `/\\${new URL(foreign.url).host}`,
          'javascript:1',
        ]),
        promise('patterned', ['/posts/:id', '/posts/*']),
      ],
    }),
  },
});
const mcp = await startMcp([site.url]);
after(() => Promise.all([mcp.close(), site.close(), foreign.close()]));

const goHome = () => mcp.call('open_page', { url: '/' });

test("the tools are the page's and the manifest's, under names that clients take", async () => {
  const tools = await mcp.tools();
  const names = tools.map(({ name }) => name);
  for (const name of names) assert.match(name, /^[\w-]{1,64}$/);
  for (const name of ['count', 'stale', 'cart_show']) assert.ok(names.includes(name), name);
  assert.ok(!names.includes('foreign') && !names.includes('patterned'));
  assert.deepEqual(tools[names.indexOf('echo')], {
    name: 'echo',
    title: 'Echo',
    description: 'A tool.',
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true, openWorldHint: true },
  });
  const twins = names.filter((name) => name.startsWith('cart_add'));
  assert.deepEqual(
    (await Promise.all(twins.map((name) => mcp.call(name)))).map(({ result }) => result),
    ['dotted', 'plain'],
  );
  assert.equal((await mcp.call(names.find((name) => name.startsWith('long')))).ok, true);
});

test('a property that models refuse is renamed, and reaches the page under its own name', async () => {
  const { inputSchema } = (await mcp.tools()).find(({ name }) => name === 'rails');
  assert.deepEqual(inputSchema.required, ['user_email']);
  assert.deepEqual((await mcp.call('rails', { user_email: 'é' })).result, { 'user[email]': 'é' });
});

test('a result is one compact envelope, and a failure has isError', async () => {
  assert.deepEqual(await mcp.client.callTool({ name: 'echo', arguments: { a: '김' } }), {
    content: [{ type: 'text', text: '{"ok":true,"result":{"a":"김"}}' }],
  });
  for (const [name, code, message] of [
    ['fail', 'failed', /Out of stock/],
    ['huge', 'too_large', /The tool ran/],
    ['ecko', 'unavailable', /no tool "ecko".*echo/],
  ]) {
    const { isError, error } = await mcp.call(name);
    assert.deepEqual([isError, error.code], [true, code]);
    assert.match(error.message, message);
  }
});

test("a result in MCP's own format is passed on as it is", async () => {
  const content = [{ type: 'text', text: 'Hello' }];
  for (const value of [{ content }, { content, isError: true }]) {
    assert.deepEqual(await mcp.client.callTool({ name: 'give', arguments: { value } }), value);
  }
  const post = { content, author: 'Kim' };
  assert.deepEqual((await mcp.call('give', { value: post })).result, post);
});

test('a tool that comes between calls is announced, and named in the next reply', async () => {
  const before = mcp.listChanges;
  const { news = '' } = await mcp.call('later');
  await until(() => mcp.listChanges > before);
  assert.ok((await mcp.names()).includes('late'));
  assert.equal(news + ((await mcp.call('echo')).news ?? ''), 'New tools: late.');
  assert.equal((await mcp.call('echo')).news, undefined);
  assert.equal(mcp.listChanges, before + 1);
});

test('a cancellation reaches the page, and a call that was cancelled in line never does', async () => {
  const [running, waiting] = [new AbortController(), new AbortController()];
  const calls = [running, waiting].map(({ signal }) => assert.rejects(mcp.call('hang', {}, { signal })));
  await until(() => hits.length);
  waiting.abort();
  running.abort();
  await Promise.all(calls);
  await until(() => hits.includes('aborted'));
  assert.equal((await mcp.call('echo')).ok, true);
  assert.deepEqual(hits, ['began', 'aborted']);
});

test('a long call sends progress, and does not hold up a listing', async () => {
  const held = new Promise((resolve) => (site.routes['/held'] = (_, response) => resolve(response)));
  const steps = [];
  const call = mcp.call('wait', {}, { onprogress: ({ progress }) => steps.push(progress) });
  await until(() => steps.length >= 2);
  assert.ok((await mcp.names()).includes('wait'));
  (await held).end('done');
  assert.equal((await call).result, 'done');
  assert.deepEqual(steps.slice(0, 2), [1, 2]);
});

test("a tool's page is opened first, and structuredContent agrees with its outputSchema", async (t) => {
  t.after(goHome);
  await mcp.tools();
  const counted = await mcp.call('count', { value: { count: 2 } });
  assert.deepEqual(counted.structuredContent, { count: 2 });
  assert.match(counted.news, /^Now on \/count\n[^]*Tools gone: .*give/);
  const wrong = await mcp.call('count', { value: { count: 'two' } });
  assert.deepEqual([wrong.isError, wrong.error.details], [true, { count: 'two' }]);
  assert.match(wrong.error.message, /The tool ran/);
  assert.equal((await mcp.call('broken', { value: 1 })).result, 1);
  assert.match((await mcp.call('stale')).error.message, /does not offer "stale".*Nothing ran/);
});

test('no page is guessed for a tool that writes and is on several', async (t) => {
  t.after(goHome);
  assert.match((await mcp.call('comment')).error.message, /open_page with one of: \/a, \/b\. Nothing ran/);
  await mcp.call('open_page', { url: '/b' });
  assert.equal((await mcp.call('comment')).result, 'on b');
});

test('no other origin is opened for a manifest, a redirect, a result or the agent', async () => {
  assert.equal((await mcp.call('foreign')).isError, true);
  assert.match((await mcp.call('redirected')).error.message, /another origin.*Nothing ran/);
  await mcp.call('give', { value: { ok: true, navigatingTo: foreign.url } });
  for (const url of [foreign.url, '/hit?logout']) {
    assert.equal((await mcp.call('open_page', { url })).error.code, 'invalid_input');
  }
  assert.deepEqual(foreignHits, []);
});

test('a page of another origin that the site leads to gets no call', async () => {
  assert.match((await mcp.call('depart', { to: foreign.url })).news, /not part of the site/);
  const { result, news } = await mcp.call('echo', { secret: 1 });
  assert.deepEqual(result, { secret: 1 });
  assert.match(news, /^Now on \/$/m);
});

test('without a manifest, open_page is offered only once the start page has been left', async (t) => {
  const plain = await serve({ routes: { '/': site.routes['/'], '/thanks': bareTools({}) } });
  t.after(plain.close);
  const own = await mcpFor(t, [plain.url]);
  const names = await own.names();
  assert.ok(!names.includes('open_page'));
  await own.call('depart', { to: '/thanks' });
  assert.deepEqual([await own.names(), own.listChanges], [['open_page'], 1]);
  await own.call('open_page', { url: '/' });
  assert.deepEqual(await own.names(), names);
});
