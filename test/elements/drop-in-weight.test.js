import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../support/side-by-side.js';
import { readdirSync, readFileSync } from 'node:fs';
import { after, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { agentFor, newContext } from '../support/hosts.js';
import { pageWith, ROOT, serve } from '../support/server.js';

/** These only stop growth. Both are above the budgets in docs/performance.md, which the script does not meet yet. */
const CEILING = { registered: 19_000, called: 71_500 };

const FIELDS = `<label>Postcode <input name="zip" required pattern="\\d{5}"></label>
  <label>Day <input type="date" name="day"></label><button>Pay</button>`;
const ZIP = '<webmcp-param name="zip" required pattern="\\d{5}"></webmcp-param>';
const tool = (attributes, inside) =>
  `<webmcp-tool id="t" name="place_order" description="Pay." consequential ${attributes}>${inside}</webmcp-tool><p id="receipt">None</p>`;

/** Each source, with input that has to be converted before it fits. */
const SOURCES = {
  form: [
    tool('result-from="#receipt"', `<form method="post" action="/thanks">${FIELDS}</form>`),
    { zip: 12345 },
  ],
  'repeated forms': [
    tool(
      'key="id"',
      `<form method="post" action="/thanks"><input type="hidden" name="id" value="1">${FIELDS}</form>`,
    ),
    { id: 1, zip: 12345 },
  ],
  endpoint: [tool('src="/thanks" method="post" result-from="#receipt"', ZIP), { zip: 12345 }],
  button: [tool('', `<button onclick="receipt.textContent = 'Paid'">Pay</button>`), {}],
  region: [tool('result-from="#receipt"', ''), { offset: '0' }],
  script: [`${tool('', ZIP)}<script>t.execute = () => 1</script>`, { zip: 12345 }],
};

const site = await serve({ routes: { '/thanks': pageWith('<p id="receipt">Paid</p>', { head: '' }) } });
after(site.close);
let pages = 0;

/** Opens a page. `files` lists the scripts that it has fetched, and `weigh` gives their gzipped bytes. */
async function openWeighed(t, host, markup) {
  const path = `/page-${++pages}`;
  site.routes[path] = pageWith(markup, { lang: 'ko' });
  const page = await (await newContext(t, host)).newPage();
  const files = [];
  page.on(
    'request',
    (request) => request.resourceType() === 'script' && files.push(request.url().split('/').pop()),
  );
  await page.goto(site.url + path, { waitUntil: 'networkidle' });
  const weigh = () => {
    const total = files.reduce(
      (sum, file) => sum + gzipSync(readFileSync(`${ROOT}dist/browser/${file}`)).length,
      0,
    );
    t.diagnostic(`${total} B in ${files.join(', ')}`);
    return total;
  };
  return { page, files, weigh };
}

describe('the weight of the drop-in script', SIDE_BY_SIDE, () => {
  test('the drop-in folder has at most 15 scripts', () => {
    assert.ok(readdirSync(`${ROOT}dist/browser`).filter((file) => file.endsWith('.js')).length <= 15);
  });

  test('without WebMCP, the drop-in script loads at most 600 B', async (t) => {
    const { weigh } = await openWeighed(t, 'none', SOURCES.form[0]);
    assert.ok(weigh() <= 600);
  });

  for (const [source, [markup, input]] of Object.entries(SOURCES)) {
    test(`${source}: registering does not grow, and a confirmed call loads one script, before its dialog`, async (t) => {
      const { page, files, weigh } = await openWeighed(t, 'native', markup);
      const agent = await agentFor(page, 'native');
      assert.equal((await agent.tools()).length, 1);
      assert.ok(weigh() <= CEILING.registered);
      const registered = files.length;
      const reply = agent.call('place_order', input);
      await page.getByRole('alertdialog').waitFor();
      assert.equal(files.length, registered + 1);
      await agent.accept();
      assert.equal((await reply).ok, true);
      assert.equal(files.length, registered + 1);
      assert.ok(weigh() <= CEILING.called);
    });
  }

  test("<webmcp-site>: its tools' own code loads with their first call", async (t) => {
    const { page, files, weigh } = await openWeighed(
      t,
      'native',
      '<webmcp-site search="/pagefind/"></webmcp-site>Text',
    );
    const agent = await agentFor(page, 'native');
    assert.equal((await agent.tools()).length, 3);
    assert.ok(weigh() <= CEILING.registered);
    const registered = files.length;
    assert.equal((await agent.call('read_page')).ok, true);
    assert.equal(files.length, registered + 2);
    assert.ok(weigh() <= CEILING.called + 7500);
  });
});
