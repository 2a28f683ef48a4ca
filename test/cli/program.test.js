import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertCannotRun, menupan } from '../support/cli.js';

test('wrong arguments are explained, and exit with 2', async () => {
  await assertCannotRun([], /Usage/);
  await assertCannotRun(['lsit'], /Did you mean list/);
  await assertCannotRun(['list', './site', '--timeout', 'soon'], /number of seconds/);
  await assertCannotRun(['check', '.', '--off', 'vague'], /no rule "vague".*vague-name/);
});

test('--help exits with 0', async () => {
  assert.equal((await menupan(['call', '--help'])).status, 0);
});
