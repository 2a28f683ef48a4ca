import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { test } from 'node:test';
import { waitAtMost } from '../../dist/runtime/src/wait-at-most.js';

const never = new Promise(() => {});
const fail = (message) => () => {
  throw new Error(message);
};

test('work that ends in time settles the wait, and leaves no timer or listener', async () => {
  const timers = () => process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length;
  const before = timers();
  const { signal } = new AbortController();
  const limits = { milliseconds: 60_000, signal };
  assert.equal(await waitAtMost(Promise.resolve('done'), limits), 'done');
  await assert.rejects(waitAtMost(Promise.reject(new Error('broken')), limits), /broken/);
  assert.deepEqual([timers(), getEventListeners(signal, 'abort')], [before, []]);
});

test('when the time is up, onTimeout settles the wait', async () => {
  assert.equal(await waitAtMost(never, { milliseconds: 0 }), undefined);
  assert.equal(await waitAtMost(never, { milliseconds: 0, onTimeout: () => 'late' }), 'late');
  await assert.rejects(waitAtMost(never, { milliseconds: 0, onTimeout: fail('too late') }), /too late/);
});

test('a signal rejects the wait with its reason, whether it aborts before or during the wait', async () => {
  const controller = new AbortController();
  const waiting = waitAtMost(never, { signal: controller.signal });
  controller.abort(new Error('stopped'));
  await assert.rejects(waiting, /stopped/);
  await assert.rejects(waitAtMost(Promise.resolve('done'), { signal: controller.signal }), /stopped/);
});
