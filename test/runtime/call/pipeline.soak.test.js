import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import fc from 'fast-check';
import { open } from '../../support/hosts.js';
import { serveRuntime } from '../../support/runtime-site.js';

const site = await serveRuntime();
after(() => site.close());

const CALLS = 10_000;
const step = fc.record({
  tool: fc.nat(1),
  work: fc.nat(6),
  cancelAfter: fc.option(fc.nat(200), { freq: 2 }),
});

/** Runs in the page: sends the calls 50 at a time, and tallies how each ended. */
async function storm(json) {
  const steps = JSON.parse(json);
  const host = window.minimalHost ?? document.modelContext;
  const tools = await host.getTools();
  const tally = { ok: 0, cancelled: 0, wrong: 0, ranTwice: 0 };
  window.runs = new Uint8Array(steps.length);
  async function send({ tool, work, cancelAfter }, id) {
    const controller = new AbortController();
    const reply = host
      .executeTool(tools[tool], { id, work }, controller)
      .then(JSON.parse, () => ({ error: { code: 'cancelled' } }));
    if (cancelAfter !== null) void window.pause(cancelAfter).then(() => controller.abort());
    const { result, error } = await reply;
    if (result === id) tally.ok++;
    else if (error?.code === 'cancelled' && cancelAfter !== null) tally.cancelled++;
    else tally.wrong++;
  }
  for (let from = 0; from < steps.length; from += 50) {
    await Promise.all(steps.slice(from, from + 50).map((next, index) => send(next, from + index)));
  }
  tally.ranTwice = window.runs.filter((count) => count > 1).length;
  return tally;
}

for (const host of ['native', 'minimal']) {
  test(`${host}: ${CALLS} calls with random cancellation are each answered once, and the heap stays flat`, async (t) => {
    const { page, errors } = await open(t, host, site.url);
    await page.evaluate(async () => {
      // Mixes tasks with microtasks, so that cancellations land at every step of a call.
      window.pause = async (ticks) => {
        for (let tick = 1; tick <= ticks; tick++) await (tick % 5 ? undefined : scheduler.postTask(() => {}));
      };
      for (const name of ['read', 'write']) {
        await register({
          name,
          description: 'Work a while.',
          inputSchema: { type: 'object', properties: { id: { type: 'integer' }, work: { type: 'integer' } } },
          annotations: { readOnlyHint: name === 'read' },
          execute: ({ id, work }) => (window.runs[id]++, window.pause(work).then(() => id)),
        });
      }
    });
    const devtools = await page.context().newCDPSession(page);
    async function heapAfter(count, seed) {
      const steps = JSON.stringify(fc.sample(step, { numRuns: count, seed }));
      const tally = await page.evaluate(storm, steps);
      assert.deepEqual([tally.ok + tally.cancelled, tally.wrong, tally.ranTwice], [count, 0, 0]);
      assert.ok(tally.ok > count / 10 && tally.cancelled > count / 10, JSON.stringify(tally));
      await devtools.send('HeapProfiler.collectGarbage');
      return (await devtools.send('Runtime.getHeapUsage')).usedSize;
    }
    const warm = await heapAfter(1000, 1);
    const growth = (await heapAfter(CALLS, 2)) - warm;
    t.diagnostic(`heap growth: ${growth} B`);
    assert.ok(growth < CALLS * 30, `the heap grew by ${growth} B`);
    assert.deepEqual(errors, []);
  });
}
