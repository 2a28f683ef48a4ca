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

test('calls run in arrival order, and only consecutive read-only ones overlap', async (t) => {
  const { run, started } = await openWithHeldTools(t);
  await run(
    'send("read", "a"); send("read", "b"); send("write", "c"); send("read", "d"); send("write", "e")',
  );
  await started('a b');
  await run('finish.a()');
  await started('a b');
  await run('finish.b()');
  await started('a b c');
  await run('finish.c()');
  await started('a b c d');
  await run('finish.d()');
  await started('a b c d e');
});

test('a cancelled call leaves the queue at once, and says whether it may have run', async (t) => {
  const { run, started, reply } = await openWithHeldTools(t);
  await run('send("write", "a"); send("write", "b"); send("write", "c")');
  await started('a');
  await run('cancel.b.abort()');
  assert.match((await reply('b')).error.message, /Nothing ran/);
  await run('cancel.a.abort()');
  assert.equal((await reply('a')).error.code, 'cancelled');
  assert.match((await reply('a')).error.message, /may have run/);
  assert.equal(await run('signals.a.aborted'), true);
  await started('a c');
});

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

test('a tool sets its own deadline in seconds', async (t) => {
  const { run, reply } = await openWithHeldTools(t, { timeout: 0.05 });
  await run('send("write", "a")');
  assert.match((await reply('a')).error.message, /within 0.05 s/);
});

test('a hundred calls may wait, and the next is refused', async (t) => {
  const { run, reply } = await openWithHeldTools(t);
  await run('for (let n = 0; n <= 101; n++) send("write", "n" + n)');
  assert.equal((await reply('n101')).error.code, 'busy');
  assert.deepEqual(await run('Object.keys(replies)'), ['n101']);
});

test('a withdrawn tool finishes its running call and drops its waiting one', async (t) => {
  const { run, started, reply } = await openWithHeldTools(t);
  await run('send("write", "a"); send("write", "b")');
  await started('a');
  await run('offers.write.abort()');
  assert.equal((await reply('b')).error.code, 'unavailable');
  await run('finish.a("done")');
  assert.deepEqual(await reply('a'), { ok: true, result: 'done' });
  await started('a');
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

test('a failure keeps its message and code, never its stack', async (t) => {
  const { page, agent } = await open(t, 'native', site.url);
  await page.evaluate(async () => {
    const throwing = (name, make) =>
      register({
        name,
        description: 'Fail.',
        execute() {
          throw make();
        },
      });
    await throwing(
      'own',
      () => new ToolError('Sold out. Pick another flight.', { code: 'sold_out', details: new Set([1]) }),
    );
    await throwing('stack', () => new Error(new RangeError('Out of range').stack));
    await throwing('nothing', () => undefined);
  });
  assert.deepEqual((await agent.call('own')).error, {
    code: 'sold_out',
    message: 'Sold out. Pick another flight.',
    details: [1],
  });
  assert.equal(
    (await agent.call('stack')).error.message,
    'RangeError: Out of range. The action may have run in part: check before you repeat it.',
  );
  assert.equal((await agent.call('nothing')).error.code, 'failed');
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
