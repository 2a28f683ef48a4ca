import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bareTools, siteFor } from '../../support/cli.js';
import { mcpFor } from '../../support/mcp-client.js';
import { until } from '../../support/until.js';

const page = bareTools({ fetches: `async () => (await fetch('/hit')).status` });
const onPosix = { skip: process.platform === 'win32' };

test("1,000 calls leave the server's memory flat", onPosix, async (t) => {
  const site = await siteFor(t, { '/': page });
  const probe = `process.on('SIGUSR2', () => { gc(); gc(); console.error('heap ' + process.memoryUsage().heapUsed + '.'); })`;
  const mcp = await mcpFor(t, [site.url], {
    nodeArgs: ['--expose-gc', '--import', `data:text/javascript,${probe}`],
  });
  async function heapAfter(calls) {
    for (let call = 0; call < calls; call++) assert.equal((await mcp.call('fetches')).result, 200);
    mcp.stderr = '';
    process.kill(mcp.transport.pid, 'SIGUSR2');
    return Number(await until(() => /heap (\d+)\./.exec(mcp.stderr)?.[1]));
  }
  const warm = await heapAfter(200);
  const growth = (await heapAfter(1000)) - warm;
  t.diagnostic(`The heap grew by ${growth} B, from ${warm} B.`);
  assert.ok(growth < 2e6, `The heap grew by ${growth} B.`);
});
