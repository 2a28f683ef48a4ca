import assert from 'node:assert/strict';
import { test } from 'node:test';
import webmcp from 'menupan/vite';

test('a Vite before 7 is told which version the plugin needs', async () => {
  const { config } = webmcp().find((plugin) => plugin.config);
  // Vite 5 calls the hook without a context, and Vite 6 does not say its version in it.
  for (const context of [undefined, { meta: {} }])
    await assert.rejects(config.call(context), /needs Vite 7 or 8/);
});
