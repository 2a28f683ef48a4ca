import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertCannotRun, folderWith, siteFor } from '../../support/cli.js';

test('a storage state that cannot be used is explained, and never quoted', async (t) => {
  const { url } = await siteFor(t);
  const cwd = folderWith(t, {
    'cut.json': '{"cookies": [{"value": hush',
    'other.json': '{"name": "hush"}',
    'wide.json': Buffer.from('\uFEFF{"cookies":[]}', 'utf16le'),
    'cookie.json': '{"cookies": [{"name": "a", "value": "hush"}]}',
  });
  for (const [command, args, reason] of [
    ['mcp', ['none.json'], /none\.json cannot be read/],
    ['list', ['cut.json'], /not a storage state/],
    ['list', ['other.json'], /not a storage state/],
    ['list', ['wide.json'], /not UTF-8/],
    ['list', ['cookie.json'], /refused the storage state/],
    ['list', ['cut.json', '--profile', 'p'], /cannot be used with/],
  ]) {
    const stderr = await assertCannotRun([command, url, '--storage-state', ...args], reason, { cwd });
    assert.doesNotMatch(stderr, /hush/);
  }
});
