import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { findChromium } from '../../dist/cli/src/session/chromium.js';
import { mcpFor } from '../support/mcp-client.js';
import { findingsOf, menupan } from '../support/cli.js';
import { serveDemo } from '../support/demo.js';
import { ROOT } from '../support/server.js';
import { until } from '../support/until.js';

const demo = await serveDemo();
after(() => demo.close());

/** Starts chrome-devtools-mcp, and gives a function that calls one of its tools for the text of the answer. */
async function startClient(t) {
  const chromeArgs = ['--enable-features=WebMCP', '--disable-component-update', '--disable-quic'];
  if (process.getuid?.() === 0) chromeArgs.push('--no-sandbox');
  const client = new Client({ name: 'menupan-test', version: '1' });
  t.after(() => client.close());
  await client.connect(
    new StdioClientTransport({
      command: `${ROOT}node_modules/.bin/chrome-devtools-mcp`,
      args: [
        '--headless',
        '--isolated',
        `--executablePath=${findChromium()}`,
        '--categoryExperimentalWebmcp',
        '--no-usage-statistics',
        '--no-performance-crux',
        ...chromeArgs.map((argument) => `--chromeArg=${argument}`),
      ],
      env: { ...process.env, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
      stderr: 'ignore',
    }),
  );
  return async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const text = content.map((part) => part.text).join('\n');
    assert.ok(!isError, text);
    return text;
  };
}

test("chrome-devtools-mcp lists and calls the built demo's tools", async (t) => {
  const ask = await startClient(t);
  const pages = await ask('new_page', { url: demo.url, timeout: 60_000 });
  const pageId = Number(/^(\d+): .*\[selected\]/m.exec(pages)[1]);
  const call = async (toolName, input) => {
    const text = await ask('execute_webmcp_tool', { pageId, toolName, input: JSON.stringify(input) });
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)).output;
  };

  const names = ['search_flights', 'book_seat', 'add_to_cart', 'view_cart'];
  await until(async () => {
    const listed = await ask('list_webmcp_tools', { pageId });
    return names.every((name) => listed.includes(`name="${name}"`));
  });

  const flights = await call('search_flights', { origin: 'ICN', destination: 'CJU', date: '2099-05-01' });
  assert.ok(flights.result.length > 0);
  assert.match(await ask('take_snapshot', { pageId }), new RegExp(flights.result[0].departs));
  assert.equal((await call('add_to_cart', { productId: 'piano' })).error.code, 'invalid_input');
});

test("menupan mcp gives the SDK's client the whole demo, across its pages and with consent", async (t) => {
  const mcp = await mcpFor(t, [demo.url], { canAsk: true });
  const manifest = await (await fetch(`${demo.url}/.well-known/webmcp.json`)).json();
  const tools = await mcp.tools();
  assert.deepEqual(
    tools.map(({ name }) => name),
    manifest.tools.map(({ name }) => name),
  );
  const [listed, built] = [tools, manifest.tools].map((list) =>
    list.find(({ name }) => name === 'book_seat'),
  );
  assert.deepEqual([listed.inputSchema, listed.outputSchema], [built.inputSchema, built.outputSchema]);

  // The client has checked `structuredContent` against the tool's `outputSchema`.
  const flights = await mcp.call('search_flights', { origin: 'ICN', destination: 'LIS', date: '2099-05-01' });
  const seat = { flightId: flights.structuredContent.result[0].id, seatClass: 'business' };
  const declined = await mcp.callAnswering('decline', 'book_seat', seat);
  assert.deepEqual([declined.isError, declined.error.code], [true, 'declined']);
  const booked = await mcp.callAnswering('accept', 'book_seat', seat);
  assert.equal(booked.result.reference, 'HN1001');
  for (const value of Object.values(seat)) assert.ok(mcp.questions[0].includes(value), mcp.questions[0]);

  const weather = await mcp.call('get_weather', { city: 'tokyo' });
  assert.equal(weather.result.sky, 'Clear');
  assert.match(weather.news, /^Now on \/guide\.html/);
  assert.match((await mcp.call('read_city_guide', { city: 'lisbon' })).result.text, /tram 28/);

  const stay = { field_1: '여행자', field_2: '귤밭 오두막', field_3: '2099-05-01' };
  assert.match((await mcp.callAnswering('accept', 'book_stay', stay)).result.text, /여행자 님 · 귤밭 오두막/);
  assert.match(mcp.questions[0], /예약을 진행할까요\?[^]*여행자/);
  assert.equal((await mcp.call('add_to_cart', { productId: 'pillow' })).ok, true);
});

test('menupan check finds nothing on the demo, built or served', async () => {
  assert.deepEqual(await findingsOf(demo.dir), []);
  for (const path of ['/', '/ko/', '/guide.html', '/alerts.html'])
    assert.deepEqual(await findingsOf(demo.url + path), [], path);
});

test('menupan manifest writes what the Vite build wrote', async () => {
  const built = await (await fetch(`${demo.url}/.well-known/webmcp.json`)).text();
  assert.equal((await menupan(['manifest', demo.dir, '--json'])).stdout, built);
});
