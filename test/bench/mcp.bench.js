// One page's tools through `menupan mcp` and through `@playwright/mcp`, with the same client and browser.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { findChromium } from '../../dist/cli/src/session/chromium.js';
import { startMcp } from '../support/mcp-client.js';
import { serveDemo } from '../support/demo.js';
import { ROOT } from '../support/server.js';
import { until } from '../support/until.js';

const WARM_UP = 5;
const CALLS = 40;
const TOOLS = [
  ['view_cart', {}, /total/],
  ['search_flights', { origin: 'ICN', destination: 'CJU', date: '2099-05-01' }, /ICN-CJU-2099-05-01/],
];

/** The peer as it comes, and with all that it can add to a call turned off. */
const PEER_SETTINGS = {
  default: [],
  leanest: ['--snapshot-mode=none', '--timeout-settle=0', '--codegen=none'],
};

const demo = await serveDemo();
const dir = mkdtempSync(join(tmpdir(), 'menupan-bench-'));
const clients = [];

async function startPeer(flags) {
  const config = join(dir, 'peer.json');
  const launchOptions = {
    executablePath: findChromium(),
    args: ['--enable-features=WebMCP', '--disable-quic'],
  };
  writeFileSync(config, JSON.stringify({ browser: { browserName: 'chromium', launchOptions } }));
  const args = [
    `${ROOT}node_modules/@playwright/mcp/cli.js`,
    '--headless',
    '--isolated',
    `--config=${config}`,
    ...flags,
  ];
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  const client = new Client({ name: 'menupan-bench', version: '1' });
  clients.push(client);
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: dir }));
  await client.callTool({ name: 'browser_navigate', arguments: { url: demo.url } });
  // The peer looks for a page's tools when it takes a snapshot.
  await until(async () => {
    await client.callTool({ name: 'browser_snapshot', arguments: {} });
    return (await client.listTools()).tools.some(({ name }) => name.startsWith('webmcp_'));
  });
  return client;
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

try {
  const { client } = await startMcp([demo.url]);
  clients.push(client);
  await client.listTools();
  const servers = [{ label: 'menupan mcp', client, prefix: '' }];
  for (const [name, flags] of Object.entries(PEER_SETTINGS)) {
    servers.push({ label: `peer, ${name}`, client: await startPeer(flags), prefix: 'webmcp_' });
  }

  const rows = {};
  for (const [tool, input, expected] of TOOLS) {
    const times = servers.map(() => []);
    // The servers take turns, so that a busy moment slows them alike.
    for (let call = 0; call < WARM_UP + CALLS; call++) {
      for (const [at, server] of servers.entries()) {
        const start = performance.now();
        const { content } = await server.client.callTool({ name: server.prefix + tool, arguments: input });
        if (call >= WARM_UP) times[at].push(performance.now() - start);
        assert.match(content[0].text, expected);
      }
    }
    for (const [at, { label }] of servers.entries()) {
      const ms = median(times[at]);
      rows[`${tool}: ${label}`] = {
        ms: Number(ms.toFixed(1)),
        'ours / this': Number((median(times[0]) / ms).toFixed(2)),
      };
    }
  }
  console.log(`A warm call of the demo's tools (median of ${CALLS})`);
  console.table(rows);
} finally {
  await Promise.all(clients.map((client) => client.close()));
  await demo.close();
  rmSync(dir, { recursive: true });
}
