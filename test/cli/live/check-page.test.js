import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { checkPage } from '../../../dist/cli/src/live/check-page.js';
import { findingsOf, runningBrowser, siteFor, summarise } from '../../support/cli.js';
import { pageWith } from '../../support/server.js';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';

const { cdp } = await runningBrowser({ after });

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

/** Checks a page in a tab of the browser that these tests share. */
async function check(t, html, routes) {
  const { url } = await siteFor(t, { '/': html, ...routes });
  return summarise(await checkPage(new URL(url), { cdp, timeout: 60 }));
}
const manifest = (...tools) => ({
  '/.well-known/webmcp.json': JSON.stringify({ tools: tools.map((tool) => ({ pages: ['/'], ...tool })) }),
});

describe('checking a live page', SIDE_BY_SIDE, () => {
  test('a well-written page gets no finding, however it asks for consent', async (t) => {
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
    assert.deepEqual(await check(t, html, listed), []);
  });

  test('tools that ChatGPT cannot see are found, and a rule can be turned off', async (t) => {
    const html = bare(
      `${FORM}<iframe src="/inner"></iframe>${registering({ name: 'search', description: 'Search for items' })}`,
    );
    const { url } = await siteFor(t, { '/': html, '/inner': bare(registering(READ)) });
    assert.deepEqual(await findingsOf(url, '--off', 'restates-name'), [
      'vague-name search',
      'iframe-tool read_hours',
      'bare-form search_books',
    ]);
  });

  test('a manifest that disagrees with the page is found', async (t) => {
    const extra = { name: 'read_menu', description: 'Dishes of the day, with prices.' };
    const stale = manifest({ ...READ, inputSchema: { type: 'object', required: ['day'] } }, { name: 'gone' });
    assert.deepEqual(await check(t, bare(registering(READ, extra)), stale), [
      'manifest-mismatch read_hours',
      'manifest-mismatch read_menu',
      'manifest-mismatch gone',
    ]);
    assert.deepEqual(await check(t, bare(`<link rel="webmcp" href="/lost.json">${registering(READ)}`)), [
      'manifest-mismatch',
    ]);
  });

  test('toolautosubmit on a form that must ask is found, whether or not the script loads', async (t) => {
    const body = `<webmcp-tool name="pay_bill" description="Pay the open bill." consequential><form toolautosubmit></form></webmcp-tool>`;
    assert.deepEqual(await check(t, pageWith(body)), ['invalid-markup']);
    assert.deepEqual(await check(t, bare(body)), ['invalid-markup', 'registration-failed pay_bill']);
  });

  test('a refused tool, and a tool that is registered over and over, are found', async (t) => {
    const churn = `<script type="module">for (let round = 0, last; round < 12; round++) {
    last?.abort();
    document.modelContext.registerTool({ name: 'read_news', description: 'Headlines of the last hour.', execute() {} }, (last = new AbortController())).catch(() => {});
    await fetch('/favicon.ico');
    await new Promise((resolve) => setTimeout(resolve));
  }</script>`;
    assert.deepEqual(await check(t, bare(registering(READ, READ) + churn)), [
      'registration-failed read_hours',
      'registration-churn',
    ]);
  });

  test('a page with no tools is a finding', async (t) => {
    assert.deepEqual(await check(t, bare('<p>Hello')), ['no-tools']);
  });

  test("a manifest's page pattern applies to the pages that it stands for", async (t) => {
    const routes = {
      '/projects/7': bare(registering(READ)),
      ...manifest(READ, { name: 'rename', pages: ['/projects/:id'] }),
    };
    const { url } = await siteFor(t, routes);
    assert.deepEqual(await findingsOf(`${url}/projects/7`), ['manifest-mismatch rename']);
  });
});
