import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { siteFor } from '../../support/cli.js';
import { ROOT } from '../../support/server.js';
import { until } from '../../support/until.js';

test('a request that would arrive altered is refused, and the server goes on', async (t) => {
  const site = await siteFor(t);
  const child = spawn(process.execPath, [`${ROOT}dist/cli/src/bin.js`, 'mcp', site.url]);
  const request = (id, json) =>
    `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"echo","arguments":${json}}}\r\n`;
  child.stdin.write(Buffer.from(request(1, '{"name":"José"}'), 'latin1'));
  child.stdin.write(request(2, '{"id":12345678901234567890}'));
  child.stdin.write(request(3, `{"text":"${'x'.repeat(11e6)}"}`));
  child.stdin.write('not JSON\n{"jsonrpc":"2.0","id":4,"method":"ping"}\n');
  const replies = [];
  createInterface(child.stdout).on('line', (line) => replies.push(JSON.parse(line).result));
  await until(() => replies.length === 4);
  [/not UTF-8/, /Put it in quotes/, /larger than 4 MB/].forEach((cause, at) => {
    assert.equal(replies[at].isError, true);
    assert.match(replies[at].content[0].text, cause);
  });
  child.stdin.end();
  assert.deepEqual(await once(child, 'exit'), [0, null]);
});
