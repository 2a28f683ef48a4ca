// `search_site`, on a real Pagefind bundle.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS, open } from '../../support/hosts.js';
import { codeOf, recordingSite, redirect } from '../../support/markup-site.js';
import { pagefindRoutes } from '../../support/pagefind.js';
import { pageWith } from '../../support/server.js';

const page = (markup, lang) => pageWith(`<main>${markup}</main>`, { lang });
const PAGES = {
  '/docs/care.html': page(
    '<h1>Care</h1><p>Dust often.</p><h2 id="wash">Washing</h2><p>Rinse mugs in water under 40° & <b>dry</b>.</p>',
  ),
  '/docs/staff.html': page(
    '<h1>Staff</h1><h2 id="kim">Kim</h2><p>Kim glazes teapots. <b data-webmcp-ignore>Salary 9000.</b></p>',
  ),
  '/docs/delete/': page('<h1>Deleting</h1><p>How to close an account.</p>'),
  '/docs/moved.html': page('<h1>Moved</h1><p>Mugs again.</p>'),
  '/internal.html': page('<h1>Internal</h1><p>Mugs cost us little.</p>'),
  '/docs/ko.html': page(
    '<h1>안내</h1><p>어서 오세요.</p><h2 id="환불">환불 규정</h2><p>배송비는 환불되지 않습니다.</p>',
    'ko',
  ),
};
const bundle = await pagefindRoutes((index) =>
  Promise.all(Object.entries(PAGES).map(([url, content]) => index.addHTMLFile({ url, content }))),
);

async function searching(t, { host = 'native', lang, search = '/pagefind/' } = {}) {
  const site = await recordingSite(t, {
    ...PAGES,
    ...bundle,
    '/': pageWith(`<webmcp-site paths="/docs/" search="${search}"></webmcp-site>`, { lang }),
    '/docs/moved.html': redirect('/internal.html'),
  });
  const opened = await open(t, host, site.url);
  const results = async (query) => (await opened.agent.call('search_site', { query })).result.results;
  return { ...opened, results, received: site.received };
}

describe('search_site', SIDE_BY_SIDE, () => {
  for (const host of HOSTS) {
    test(`the first search loads the index, and gives sections within paths that read_page reads, ${host}`, async (t) => {
      const { agent, results, received, errors } = await searching(t, { host });
      await agent.tools();
      assert.deepEqual(received, []);
      const url = '/docs/care.html#wash';
      assert.deepEqual(await results('mug'), [
        { title: 'Care', url, excerpt: 'Washing. Rinse mugs in water under 40° & dry.' },
      ]);
      assert.match((await agent.call('read_page', { url })).result.text, /^## Washing\nRinse/);
      assert.deepEqual(errors, []);
    });
  }

  for (const lang of ['ko', 'en']) {
    test(`a Korean query finds a Korean page from a page in "${lang}"`, async (t) => {
      const { results } = await searching(t, { lang, search: '/pagefind' });
      for (const query of ['배송비', '배송비 환불'.normalize('NFD')])
        assert.deepEqual(
          (await results(query)).map(({ url }) => url),
          ['/docs/ko.html#환불'],
        );
    });
  }

  test('what a page ignores is in no excerpt, and finds nothing', async (t) => {
    const { results } = await searching(t);
    assert.deepEqual(await results('glazing teapot'), [
      { title: 'Staff', url: '/docs/staff.html#kim', excerpt: 'Kim glazes teapots.' },
    ]);
    for (const query of ['salary', 'Kim 9000']) assert.deepEqual(await results(query), []);
  });

  test('an indexed page can be read although its name sounds like an action', async (t) => {
    const { agent, results } = await searching(t);
    const [{ url }] = await results('close account');
    assert.equal(codeOf(await agent.call('read_page', { url })), 'ok');
  });

  test('a missing index tells the agent what to do instead, and the author how to make one', async (t) => {
    const { agent, errors } = await searching(t, { search: '/nowhere/' });
    const { error } = await agent.call('search_site', { query: 'mug' });
    assert.match(`${error.code}: ${error.message}`, /^unavailable: .*index is missing.*read_page/);
    assert.ok(errors.some((text) => text.includes('npx pagefind')));
  });
});
