import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { open } from '../../support/hosts.js';
import { serveRuntime } from '../../support/runtime-site.js';
import { until } from '../../support/until.js';

const site = await serveRuntime();
after(() => site.close());

/** A page with tools `read` and `write` whose calls run until `finish(id)`. The minimal host shows every reply. */
async function openWithHeldTools(t, definition = {}) {
  const opened = await open(t, 'minimal', site.url, { before: (page) => page.clock.install() });
  await opened.page.evaluate(async (more) => {
    Object.assign(window, { started: [], replies: {}, finish: {}, cancel: {}, signals: {}, offers: {} });
    const execute = ({ id }, { signal }) => {
      started.push(id);
      signals[id] = signal;
      return new Promise((resolve) => (finish[id] = resolve));
    };
    for (const name of ['read', 'write']) {
      offers[name] = new AbortController();
      const annotations = { readOnlyHint: name === 'read' };
      await register(
        { name, description: 'Hold.', inputSchema: { type: 'object' }, annotations, execute, ...more },
        offers[name],
      );
    }
    const tools = await minimalHost.getTools();
    window.send = (name, id) => {
      cancel[id] = new AbortController();
      void tools
        .find((tool) => tool.name === name)
        .execute({ id }, cancel[id])
        .then((reply) => (replies[id] = reply));
    };
  }, definition);
  const run = (script) => opened.page.evaluate(script);
  return {
    ...opened,
    run,
    reply: (id) => until(() => run(`replies.${id}`)),
    started: (ids) => until(async () => (await run('started.join(" ")')) === ids),
  };
}

test('a handler that never settles makes others busy, then times out and frees the queue', async (t) => {
  const { page, run, started, reply } = await openWithHeldTools(t);
  await run('send("write", "a"); send("write", "b")');
  await started('a');
  await page.clock.fastForward(50_000);
  assert.equal((await reply('b')).error.code, 'busy');
  assert.equal(await run('replies.a'), undefined);
  await page.clock.fastForward(70_000);
  assert.equal((await reply('a')).error.code, 'timeout');
  assert.match((await reply('a')).error.message, /may have run/);
  assert.equal(await run('signals.a.aborted'), true);
  await run('send("write", "c")');
  await started('a c');
});

test('calls that wait behind a navigation are answered before the page leaves', async (t) => {
  site.routes['/stay'] = (_request, response) => response.writeHead(204).end();
  const { page, run, reply } = await openWithHeldTools(t);
  await page.evaluate(async () => {
    await register({
      name: 'go',
      description: 'Go.',
      execute: (_input, context) => context.navigate('/stay'),
    });
    void (await minimalHost.getTools()).at(-1).execute({});
    send('write', 'a');
  });
  assert.match((await reply('a')).error.message, /leaving for \/stay\. Nothing ran/);
  assert.deepEqual(await run('started'), []);
});

test('the time that a person takes over ctx.confirm() does not count against the handler', async (t) => {
  const { page, agent } = await open(t, 'native', site.url, { before: (opening) => opening.clock.install() });
  await page.evaluate(() =>
    register({
      name: 'ask',
      description: 'Ask.',
      timeout: 5,
      execute: (_input, context) => context.confirm('Go on?').then(() => 'went on'),
    }),
  );
  const reply = agent.call('ask');
  await page.getByText('Go on?').or(page.getByRole('alertdialog')).first().waitFor();
  await page.clock.fastForward(10_000);
  await agent.accept();
  assert.deepEqual(await reply, { ok: true, result: 'went on' });
});

test('input and results at each limit pass, and past it are refused', async (t) => {
  const { page, agent } = await open(t, 'native', site.url);
  await page.evaluate(() =>
    register({
      name: 'echo',
      description: 'Echo.',
      inputSchema: { type: 'object' },
      execute: ({ size }) => size && 'x'.repeat(size - 2),
    }),
  );
  const outcome = async (input) => (await agent.call('echo', input)).error?.code ?? 'ok';
  const text = (bytes, unit = 'x') => ({ t: unit.repeat(Math.ceil((bytes - 8) / Buffer.byteLength(unit))) });
  const nested = (levels) => Array.from({ length: levels }).reduce((a) => ({ a }), 1);
  const megabyte = 2 ** 20;
  for (const input of [text(megabyte), nested(64), { size: megabyte }])
    assert.equal(await outcome(input), 'ok');
  for (const input of [
    text(megabyte + 1),
    text(megabyte + 1, '한'),
    text(10 * megabyte),
    nested(65),
    { size: megabyte + 1 },
    { size: 10 * megabyte },
  ]) {
    assert.equal(await outcome(input), 'too_large');
  }
  const deep = await page.evaluate(async () => {
    const input = Array.from({ length: 640 }).reduce((a) => ({ a }), 1);
    return JSON.parse(
      await document.modelContext.executeTool((await document.modelContext.getTools())[0], input),
    );
  });
  assert.equal(deep.error.code, 'too_large');
});
