import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { newContext, agentFor } from '../support/hosts.js';
import { pageWith, ROOT, serve } from '../support/server.js';

const checkout = (attributes) => `
  <webmcp-tool name="place_order" description="Pay for the cart." ${attributes}>
    <form method="post" action="/thanks">
      <label>Postcode <input name="zip" required pattern="\\d{5}"></label>
      <label>Day <input type="date" name="day"></label>
      <label>Speed <select name="speed"><option value="s">Standard</option></select></label>
      <button>Pay</button>
    </form>
    <webmcp-confirm message="Pay and ship to {zip}?"></webmcp-confirm>
  </webmcp-tool>`;
const site = await serve({
  routes: {
    '/': pageWith(checkout('')),
    '/background': pageWith(`${checkout('result-from="#receipt"')}<p id="receipt"></p>`),
    '/endpoint': pageWith(`
      <webmcp-tool name="place_order" description="Pay for the cart." src="/thanks" method="post">
        <webmcp-param name="zip" required pattern="\\d{5}"></webmcp-param>
      </webmcp-tool>`),
    '/thanks': pageWith('<p id="receipt">Paid</p>', { head: '' }),
  },
});
after(site.close);

/** Opens a page. `weigh` gives the gzipped bytes of the scripts that it has fetched. */
async function openWeighed(t, host, path) {
  const page = await (await newContext(t, host)).newPage();
  const files = new Set();
  page.on('request', (request) => {
    if (request.resourceType() === 'script') files.add(request.url().split('/').pop());
  });
  await page.goto(site.url + path, { waitUntil: 'networkidle' });
  const weigh = () => {
    const sizes = [...files].map((file) => [
      file,
      gzipSync(readFileSync(`${ROOT}dist/browser/${file}`)).length,
    ]);
    const total = sizes.reduce((sum, [, size]) => sum + size, 0);
    t.diagnostic(`${total} B: ${sizes.map((entry) => entry.join(' ')).join(', ')}`);
    return total;
  };
  return { page, weigh };
}

test('without WebMCP, the drop-in script loads at most 600 B', async (t) => {
  const { weigh } = await openWeighed(t, 'none', '/');
  assert.ok(weigh() <= 600);
});

test('registering one form tool loads at most 10,000 B', async (t) => {
  const { page, weigh } = await openWeighed(t, 'native', '/');
  assert.equal((await (await agentFor(page, 'native')).tools()).length, 1);
  assert.ok(weigh() <= 10_000);
});

for (const [kind, path] of [
  ['that navigates', '/'],
  ['that reads its result', '/background'],
]) {
  test(`a confirmed form call ${kind} has loaded less than 35,000 B in all`, async (t) => {
    const { page, weigh } = await openWeighed(t, 'native', path);
    const agent = await agentFor(page, 'native');
    const [reply] = await Promise.all([agent.call('place_order', { zip: '12345' }), agent.accept()]);
    assert.equal(reply.ok, true);
    assert.ok(weigh() < 35_000);
  });
}

test('a confirmed call to an endpoint, the heaviest source, loads less than 35,000 B', async (t) => {
  const { page, weigh } = await openWeighed(t, 'native', '/endpoint');
  const agent = await agentFor(page, 'native');
  const atLoad = weigh();
  const [reply] = await Promise.all([agent.call('place_order', { zip: '12345' }), agent.accept()]);
  assert.equal(reply.ok, true);
  assert.ok(weigh() - atLoad < 35_000);
});
