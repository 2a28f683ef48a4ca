import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { checkOriginTrial } from '../../../dist/cli/src/live/origin-trial.js';
import { pageWith, serve } from '../../support/server.js';
import { findingsOf, menupan, wrappedBrowser } from '../../support/cli.js';

const site = await serve();
after(() => site.close());

const FORM =
  '<form toolname="search_books" tooldescription="Search books by title."><label>Title <input name="q"></label></form>';
const READ = {
  name: 'read_hours',
  description: 'Opening hours for each day.',
  inputSchema: { type: 'object' },
};
const registering = (...tools) =>
  `<script>for (const tool of ${JSON.stringify(tools)}) document.modelContext.registerTool({ ...tool, execute() {} })</script>`;
const bare = (body) => pageWith(body, { head: '' });

function check(html, routes, ...options) {
  for (const path of Object.keys(site.routes)) delete site.routes[path];
  Object.assign(site.routes, { '/': html }, routes);
  return findingsOf(site.url, ...options);
}
const manifest = (...tools) => ({
  '/.well-known/webmcp.json': JSON.stringify({ tools: tools.map((tool) => ({ pages: ['/'], ...tool })) }),
});

test('a well-written page gets no finding, however it asks for consent', async () => {
  const html = pageWith(`${FORM}
    <webmcp-tool name="send_feedback" description="Send a note to the shop.">
      <form method="post"><label>의견 <textarea name="의견"></textarea></label><button>Send</button></form>
    </webmcp-tool>
    <webmcp-tool name="delete_review" description="Delete your last review." src="/review" method="delete"></webmcp-tool>
    <webmcp-tool name="buy_gift" description="Buy the gift of the day." autosubmit><button>Buy</button></webmcp-tool>
    <webmcp-confirm tool="buy_gift"></webmcp-confirm>
    <webmcp-tool name="view_cart" description="Read the cart." readonly unlisted result-from="#cart"></webmcp-tool>`);
  const listed = manifest(
    { name: 'search_books', description: 'Search books by title.', inputSchema: { stale: true } },
    ...['send_feedback', 'delete_review', 'buy_gift'].map((name) => ({ name })),
    { name: 'sign_out', conditional: true },
    { name: 'elsewhere', pages: ['/other/'] },
  );
  assert.deepEqual(await check(html, listed), []);
});

test('tools that ChatGPT cannot see are found, and a rule can be turned off', async () => {
  const html = bare(
    `${FORM}<iframe src="/inner"></iframe>${registering({ name: 'search', description: 'Search for items' })}`,
  );
  assert.deepEqual(await check(html, { '/inner': bare(registering(READ)) }, '--off', 'restates-name'), [
    'vague-name search',
    'iframe-tool read_hours',
    'bare-form search_books',
  ]);
});

test('a manifest that disagrees with the page is found', async () => {
  const extra = { name: 'read_menu', description: 'Dishes of the day, with prices.' };
  const stale = manifest({ ...READ, inputSchema: { type: 'object', required: ['day'] } }, { name: 'gone' });
  assert.deepEqual(await check(bare(registering(READ, extra)), stale), [
    'manifest-mismatch read_hours',
    'manifest-mismatch read_menu',
    'manifest-mismatch gone',
  ]);
  assert.deepEqual(await check(bare(`<link rel="webmcp" href="/lost.json">${registering(READ)}`)), [
    'manifest-mismatch',
  ]);
});

test('toolautosubmit on a form that must ask is found, whether or not the script loads', async () => {
  const body = `<webmcp-tool name="pay_bill" description="Pay the open bill." consequential><form toolautosubmit></form></webmcp-tool>`;
  assert.deepEqual(await check(pageWith(body)), ['invalid-markup']);
  assert.deepEqual(await check(bare(body)), ['invalid-markup', 'registration-failed pay_bill']);
});

test('a refused tool, and a tool that is registered over and over, are found', async () => {
  const churn = `<script type="module">for (let round = 0, last; round < 12; round++) {
    last?.abort();
    document.modelContext.registerTool({ name: 'read_news', description: 'Headlines of the last hour.', execute() {} }, (last = new AbortController())).catch(() => {});
    await fetch('/favicon.ico');
    await new Promise((resolve) => setTimeout(resolve));
  }</script>`;
  assert.deepEqual(await check(bare(registering(READ, READ) + churn)), [
    'registration-failed read_hours',
    'registration-churn',
  ]);
});

test('a page with no tools is a finding', async () => {
  assert.deepEqual(await check(bare('<p>Hello')), ['no-tools']);
});

const now = Date.UTC(2030, 0, 1);
const token = (fields) => {
  const payload = {
    origin: 'https://shop.example:443',
    feature: 'WebMCP',
    expiry: now / 1000 + 1,
    ...fields,
  };
  return Buffer.concat([Buffer.alloc(69, 2), Buffer.from(JSON.stringify(payload))]).toString('base64');
};

test('tokens are read from headers and from <meta>', { skip: process.platform === 'win32' }, async (t) => {
  const { env } = wrappedBrowser(t, '--no-proxy-server "--host-resolver-rules=MAP shop.example 127.0.0.1"');
  const origin = site.url.replace('127.0.0.1', 'shop.example');
  const current = token({ origin, expiry: Date.now() / 1000 + 3600 });
  Object.assign(site.routes, {
    '/header': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'origin-trial': `junk, ${current}` }).end('<p>'),
    '/meta': bare(`<meta http-equiv="Origin-Trial" content="${token({ origin, expiry: 1e9 })}">`),
  });
  const messages = async (path) =>
    (await menupan(['check', origin + path, '--json'], { env }))
      .json()
      .map(({ message }) => message)
      .join(' ');
  assert.match(await messages('/header'), /^The page is not a secure context[^.]*\.$/);
  assert.match(await messages('/meta'), /expired on 2001-09-09/);
});

test('a public origin needs a current token for WebMCP and for itself', () => {
  const fault = (url, ...tokens) => checkOriginTrial(new URL(url), tokens, now)[0]?.message ?? 'none';
  for (const host of ['localhost:5173', '127.0.0.1', '[::1]', '192.168.0.9', 'app.localhost', 'nas']) {
    assert.equal(fault(`http://${host}/`), 'none');
  }
  const expired = token({ expiry: now / 1000 - 86_400 });
  assert.equal(fault('https://shop.example/', expired, 'junk', token()), 'none');
  assert.equal(fault('https://www.shop.example/', token({ isSubdomain: true })), 'none');
  assert.match(fault('https://shop.example/', 'junk', token({ feature: 'Other' })), /no origin-trial token/);
  assert.match(fault('https://shop.example/', expired), /expired on 2029-12-31/);
  assert.match(fault('https://www.shop.example/', token()), /is for https:\/\/shop\.example/);
  assert.match(fault('https://myshop.example/', token({ isSubdomain: true })), /is for/);
});
