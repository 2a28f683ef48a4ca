// The queue and the envelope. The cases that need a fake clock or a person are in pipeline.test.js.
import { assert } from '@open-wc/testing/pure';
import { ToolError } from '../../../dist/runtime/src/index.js';
import { offer } from '../../support/in-page-register.js';
import { call, consoleErrors, onTestEnd, until, useHost, whenTool } from '../../support/in-page-agent.js';

describe('the queue', () => {
  /** Offers `read` and `write`, whose calls run until they are told to `finish`. */
  async function offerHeldTools(more) {
    // The minimal host passes on the reply to a cancelled call too.
    useHost('minimal');
    const started = [];
    const calls = {};
    const offers = { read: new AbortController(), write: new AbortController() };
    const execute = ({ id }, { signal }) => {
      started.push(id);
      return new Promise((finish) => Object.assign(calls[id], { signal, finish }));
    };
    const tools = {};
    for (const name of ['read', 'write']) {
      const annotations = { readOnlyHint: name === 'read' };
      await offer({ name, inputSchema: { type: 'object' }, annotations, execute, ...more }, offers[name]);
      tools[name] = await whenTool(name);
    }
    onTestEnd(() => Promise.all(Object.values(calls).map(({ cancel, reply }) => (cancel.abort(), reply))));
    return {
      offers,
      send(name, id) {
        const sent = (calls[id] = { cancel: new AbortController() });
        return Object.assign(sent, { reply: tools[name].execute({ id }, sent.cancel) });
      },
      whenStarted: (ids) => until(() => started.join(' ') === ids),
    };
  }

  it('calls run in arrival order, and only consecutive read-only ones overlap', async () => {
    const { send, whenStarted } = await offerHeldTools();
    const [a, b, c, d] = ['read', 'read', 'write', 'read', 'write'].map((name, at) =>
      send(name, 'abcde'[at]),
    );
    await whenStarted('a b');
    for (const [held, started] of [
      [a, 'a b'],
      [b, 'a b c'],
      [c, 'a b c d'],
      [d, 'a b c d e'],
    ]) {
      held.finish();
      await held.reply;
      await whenStarted(started);
    }
  });

  it('a cancelled call leaves the queue at once, and says whether it may have run', async () => {
    const { send, whenStarted } = await offerHeldTools();
    const [a, b] = ['a', 'b', 'c'].map((id) => send('write', id));
    await whenStarted('a');
    b.cancel.abort();
    assert.match((await b.reply).error.message, /Nothing ran/);
    a.cancel.abort();
    const { error } = await a.reply;
    assert.deepEqual([error.code, a.signal.aborted], ['cancelled', true]);
    assert.match(error.message, /may have run/);
    await whenStarted('a c');
  });

  it('a tool sets its own deadline in seconds', async () => {
    const { send } = await offerHeldTools({ timeout: 0.05 });
    assert.match((await send('write', 'a').reply).error.message, /within 0.05 s/);
  });

  it('a hundred calls may wait, and the next is refused', async () => {
    const { send } = await offerHeldTools();
    const answered = [];
    const replies = Array.from({ length: 102 }, (_, n) =>
      send('write', `n${n}`).reply.finally(() => answered.push(n)),
    );
    assert.strictEqual((await replies[101]).error.code, 'busy');
    assert.deepEqual(answered, [101]);
  });

  it('a withdrawn tool finishes its running call and drops its waiting one', async () => {
    const { send, whenStarted, offers } = await offerHeldTools();
    const [a, b] = ['a', 'b'].map((id) => send('write', id));
    await whenStarted('a');
    offers.write.abort();
    assert.strictEqual((await b.reply).error.code, 'unavailable');
    a.finish('done');
    assert.deepEqual(await a.reply, { ok: true, result: 'done' });
    await whenStarted('a');
  });
});

describe('the envelope', () => {
  let count = 0;
  beforeEach(() => void consoleErrors());

  async function replyOf(execute) {
    const name = `tool_${++count}`;
    await offer({ name, execute });
    return call(name);
  }
  const errorOf = async (thrown) => (await replyOf(() => Promise.reject(thrown))).error;

  it('a failure keeps its message and code', async () => {
    const error = new ToolError('Sold out. Pick another flight.', {
      code: 'sold_out',
      details: new Set([1]),
    });
    assert.deepEqual(await errorOf(error), {
      code: 'sold_out',
      message: 'Sold out. Pick another flight.',
      details: [1],
    });
    assert.strictEqual((await errorOf(undefined)).code, 'failed');
  });

  it('a stack is left out of a message, but a line that only looks like a frame is kept', async () => {
    // Chromium starts a stack with its message, and Firefox does not.
    const frames = new Error().stack.replace(/^Error\n/, '');
    assert.strictEqual(
      (await errorOf(new Error(`Needs:\n  at least 2 guests\n${frames}`))).message,
      'Needs:\n  at least 2 guests. The action may have run in part: check before you repeat it.',
    );
  });

  it('a stack that is longer than a message may be is left out whole', async () => {
    const frames = '\n    at pay (https://shop.example/checkout.js:10:5)'.repeat(100);
    assert.strictEqual((await errorOf(new ToolError(`Sold out.${frames}`))).message, 'Sold out.');
  });

  it("a handler's MCP error is a failure", async () => {
    assert.deepEqual(
      await replyOf(() => ({ content: [{ type: 'text', text: 'Sold out' }], isError: true })),
      {
        ok: false,
        error: { code: 'failed', message: 'Sold out' },
      },
    );
  });

  it('a result that JSON would empty is converted, or the agent is told', async () => {
    const kept = [
      NaN,
      -1 / 0,
      new RangeError('Sold out'),
      new Uint8Array([7]),
      new URLSearchParams('a=1'),
      new (class {
        n = 1;
      })(),
      {},
    ];
    assert.deepEqual((await replyOf(() => kept)).result, [
      'NaN',
      '-Infinity',
      { name: 'RangeError', message: 'Sold out' },
      [7],
      [['a', '1']],
      { n: 1 },
      {},
    ]);
    class Cart {
      #items = [1];
      get count() {
        return this.#items.length;
      }
    }
    const refused = {
      Response: new Response('Paid'),
      Promise: { total: Promise.resolve(1) },
      Cart: new Cart(),
      Map: new Map([[{ id: 1 }, 2]]),
    };
    for (const [name, value] of Object.entries(refused))
      assert.match((await replyOf(() => value)).error.message, new RegExp(`^The action ran.*${name}`));
  });
});
