import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { visit } from '../../support/consent-site.js';
import { until } from '../../support/until.js';

/** Runs in the page: three ways of asking, and a record of what arrived, ran and was answered. */
function setUp() {
  Object.assign(window, { arrived: 0, answered: 0, offered: undefined });
  globalThis[Symbol.for('menupan.hub')].addEventListener('call', ({ detail }) =>
    detail.reply ? answered++ : arrived++,
  );
  window.restore = async () => {
    if (!document.querySelector('[tool=gated]'))
      document.body.append(Object.assign(document.createElement('webmcp-confirm'), { tool: 'gated' }));
    if (offered?.signal.aborted === false) return;
    const { signal } = (offered = new AbortController());
    const midCall = (input, ctx) => ctx.confirm('Go on?').then(() => void runs.push(input));
    await Promise.all([
      offer('gated', {}, { signal }),
      offer('overlapping', { confirm: true, annotations: { readOnlyHint: true } }, { signal }),
      offer('mid_call', { execute: midCall }, { signal }),
    ]);
  };
}

/** Runs in the page: the call that the dialog shows, and where a button is. */
function lookAt(part) {
  const dialogs = [...document.querySelectorAll('webmcp-confirm')].flatMap((gate) => [
    ...(gate.shadowRoot?.querySelectorAll('dialog') ?? []),
  ]);
  if (dialogs.length > 1) throw new Error('Two dialogs are open');
  const box = dialogs[0]?.querySelector(`[part=${part}]`).getBoundingClientRect();
  return box && { id: Number(dialogs[0].querySelector('dd').textContent), x: box.x + 20, y: box.y + 20 };
}

const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      act: fc.constant('call'),
      tool: fc.constantFrom('gated', 'overlapping', 'mid_call'),
    }),
  },
  { weight: 3, arbitrary: fc.record({ act: fc.constant('accept') }) },
  { weight: 1, arbitrary: fc.record({ act: fc.constant('cancel'), which: fc.nat() }) },
  {
    weight: 4,
    arbitrary: fc.record({
      act: fc.constantFrom('decline', 'escape', 'timeout', 'removeGate', 'removeTools'),
    }),
  },
);

test('in any order of events, a handler runs only on its own acceptance, at most once, and every call is answered', async (t) => {
  const { page, agent, runs, errors } = await visit(t, '', { tools: {}, frozen: true });
  await page.evaluate(setUp);
  const codes = new Set();
  let sent = 0;

  async function play(steps) {
    const calls = [];
    const accepted = new Set();
    const press = async (part) => {
      const shown = await page.evaluate(lookAt, part);
      if (shown) await page.mouse.click(shown.x, shown.y);
      return shown?.id;
    };
    const acts = {
      async call({ tool }) {
        await page.evaluate(() => restore());
        const [id, controller] = [++sent, new AbortController()];
        calls.push({
          id,
          controller,
          reply: agent.call(tool, { id }, { signal: controller.signal }).catch(() => ({})),
        });
        await until(() => page.evaluate((count) => arrived === count, sent));
      },
      async accept() {
        await page.clock.fastForward(500);
        accepted.add(await press('accept'));
      },
      decline: () => press('decline'),
      escape: () => page.keyboard.press('Escape'),
      cancel: ({ which }) => calls[which % calls.length]?.controller.abort(),
      timeout: () => page.clock.fastForward(50_000),
      removeGate: () => page.evaluate(() => document.querySelector('webmcp-confirm')?.remove()),
      removeTools: () => page.evaluate(() => offered?.abort()),
    };
    for (const next of steps) await acts[next.act](next);
    await until(async () => {
      await page.clock.fastForward(300_000);
      return page.evaluate(() => answered === arrived);
    });

    const ran = (await runs()).map(({ id }) => id);
    await page.evaluate(() => (runs.length = 0));
    assert.equal(new Set(ran).size, ran.length, 'a handler ran twice');
    for (const id of ran) assert.ok(accepted.has(id), `call ${id} ran without its own acceptance`);
    for (const { id, reply } of calls) {
      const { ok, error } = await reply;
      if (ok) assert.ok(ran.includes(id));
      codes.add(ok ? 'ok' : error?.code);
    }
    assert.equal(await page.evaluate(lookAt, 'accept'), undefined);
  }

  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 20 }), play), {
    seed: 5,
    numRuns: 30,
    endOnFailure: true,
  });
  for (const code of ['ok', 'declined', 'timeout', 'cancelled'])
    assert.ok(codes.has(code), `no call ended in ${code}`);
  // A gate may be left without its tool here, which is rightly reported.
  assert.deepEqual(
    errors.filter((error) => !error.includes('cannot gate')),
    [],
  );
});
