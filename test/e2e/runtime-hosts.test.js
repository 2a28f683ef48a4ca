import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { HOSTS, open } from '../support/hosts.js';
import { serveRuntime } from '../support/runtime-site.js';
import { STRICT_CSP } from '../support/server.js';

const site = await serveRuntime(STRICT_CSP);
after(() => site.close());

for (const host of [...HOSTS, 'legacy']) {
  test(`${host}: a tool that asks runs only when the person accepts`, async (t) => {
    const { page, agent, errors } = await open(t, host, site.url);
    await page.evaluate(() => {
      window.runs = 0;
      return register({ name: 'pay', description: 'Pay.', confirm: true, execute: () => ++window.runs });
    });
    const [declined] = await Promise.all([agent.call('pay'), agent.decline()]);
    assert.equal(declined.error.code, 'declined');
    const [accepted] = await Promise.all([agent.call('pay'), agent.accept()]);
    assert.deepEqual(accepted, { ok: true, result: 1 });
    assert.deepEqual(errors, []);
  });
}
