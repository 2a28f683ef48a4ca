import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { openMarkup } from '../../support/markup-site.js';

describe('a button', SIDE_BY_SIDE, () => {
  for (const host of HOSTS) {
    test(`a button asks, is pressed once, and its region is read, ${host}`, async (t) => {
      const markup = `<webmcp-tool name="t" description="Test." result-from="#n"><button onclick="n.textContent++">Add</button></webmcp-tool><p id="n">0</p>`;
      const { agent } = await openMarkup(t, markup, { host });
      await Promise.all([agent.call('t'), agent.decline()]);
      const [reply] = await Promise.all([agent.call('t'), agent.accept()]);
      assert.deepEqual(reply, { ok: true, result: { text: '1' } });
    });
  }
});
