// `<webmcp-site>`: reading and opening a site's pages.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import {
  answer,
  codeOf,
  json,
  openMarkup,
  recordingSite,
  redirect,
  toolNames,
} from '../../support/markup-site.js';
import { STRICT_CSP } from '../../support/server.js';
import { until } from '../../support/until.js';

const site = (attributes = '') => `<webmcp-site ${attributes}></webmcp-site>`;
const main = (markup) => answer(`<nav>Menu</nav><main>${markup}</main>${site()}`);
const filler = (words) => `<p>${'Lorem ipsum. '.repeat(words / 2)}</p>`;
const textOf = async (agent, input) => {
  const reply = await agent.call('read_page', input);
  return reply.result?.text ?? JSON.stringify(reply);
};

const REFERENCE = main(`<h1>Settings</h1><p>See <a href="#age">the age</a>.</p>
  <h2 id="core">Core</h2>
  ${Array.from({ length: 300 }, (_, n) => `<h3 id="s${n}">OPTION_${n}</h3>${filler(60)}`).join('')}
  <h2 id="sessions">Sessions</h2>
  <div id="s-age"><span id="age"></span><h3>COOKIE_AGE<a href="#age">¶</a></h3><p>Default: 1209600</p></div>
  <span id="name" hidden></span><h3>COOKIE_NAME</h3><p>Unlike COOKIE_AGE, a word.</p><h4>Notes</h4><p>Short.</p>
  <h3><a name="환불"></a>환불 안내</h3><p>환불은 7일 안에 됩니다.</p>
  <dl><dt id="f">flush(key)</dt><dd>Empties it.</dd><dt id="g">get(key)</dt><dd>Gives it.</dd></dl>
  <h2 id="fares">Fares</h2><table><tr><th>To<th>Fare<tr><td>Jeju<td>90<tr id="row"><td>Busan<td>70</table>`);

describe('read_page and open_page', SIDE_BY_SIDE, () => {
  for (const host of HOSTS) {
    test(`an agent follows a link from a result, and the person's page stays, ${host}`, async (t) => {
      const routes = {
        '/b': main('<h1>B</h1><p id="p"></p><script>setTimeout(() => p.append("Late"), 50)</script>'),
      };
      const { agent, page, errors } = await openMarkup(t, `${site()}Menu<main><a href="/b">B</a></main>`, {
        host,
        routes,
      });
      assert.deepEqual(await toolNames(agent), ['open_page', 'read_page']);
      assert.deepEqual((await agent.call('read_page')).result, { url: '/', text: '[B](/b)' });
      assert.deepEqual((await agent.call('read_page', { url: '/b' })).result, {
        url: '/b',
        text: '# B\nLate',
      });
      assert.deepEqual(await page.evaluate(() => [location.pathname, frames.length]), ['/', 0]);
      assert.deepEqual(await agent.call('open_page', { url: '/b' }), { ok: true, navigatingTo: '/b' });
      await page.waitForURL('**/b');
      assert.deepEqual(
        errors.filter((error) => !error.includes('404')),
        [],
      );
    });
  }

  for (const [kind, headers] of Object.entries({
    framed: {},
    unframeable: { 'x-frame-options': 'DENY', ...STRICT_CSP },
  })) {
    test(`one setting of a long page takes one call, by its fragment or by find, ${kind}`, async (t) => {
      const { agent } = await openMarkup(t, site(), { routes: { '/ref': REFERENCE }, headers });
      const sections = {
        age: '### COOKIE_AGE\nDefault: 1209600',
        's-age': '### COOKIE_AGE\nDefault: 1209600',
        name: '### COOKIE_NAME\nUnlike COOKIE_AGE, a word.\n#### Notes\nShort.',
        f: 'flush(key)\nEmpties it.',
        row: '| Busan | 70 |',
      };
      for (const [id, text] of Object.entries(sections))
        assert.equal(await textOf(agent, { url: `/ref#${id}` }), text);
      assert.match(await textOf(agent, { url: '/ref#환불' }), /^### 환불 안내\n환불은/);
      const found = {
        'cookie age': '## [COOKIE_AGE](/ref#age)\nDefault: 1209600',
        busan: '## [Fares](/ref#fares)\n| To | Fare |\n| Busan | 70 |',
        flush: '## [flush(key)](/ref#f)\nEmpties it.',
        ['7일 환불'.normalize('NFD')]: '## [환불 안내](/ref#환불)\n환불은 7일 안에 됩니다.',
        '(.*': '',
      };
      for (const [find, text] of Object.entries(found))
        assert.equal(await textOf(agent, { url: '/ref', find }), text);
      assert.equal(codeOf(await agent.call('read_page', { url: '/ref#gone' })), 'invalid_input');
    });
  }

  test('a long page starts with its outline, whose links lead to that page', async (t) => {
    const { agent } = await openMarkup(t, site(), { routes: { '/ref': REFERENCE } });
    const { result } = await agent.call('read_page', { url: '/ref' });
    assert.match(
      result.outline,
      /^Settings\n {2}\[Core]\(#core\)\n {2}\[Sessions]\(#sessions\)\n {2}\[Fares]\(#fares\)\n\(306 more/,
    );
    assert.match(result.text, /^# Settings\nSee \[the age]\(#age\)/);
    assert.match(await textOf(agent, { url: '#fares' }), /^## Fares/);
  });

  test('a truncated search result says where read_page goes on, unless its address lost a field', async (t) => {
    const words = Array.from({ length: 1200 }, (_, n) => `w${n}`).join(' ');
    const search = (
      name,
      hidden,
    ) => `<webmcp-tool name="${name}" description="Search." readonly autosubmit result-from="#out">
    <form action="/find">${hidden}<input name="q"></form></webmcp-tool>`;
    const markup =
      site() + search('plain', '') + search('scoped', '<input type="hidden" name="in" value="x">');
    const { agent } = await openMarkup(t, markup, {
      routes: { '/find': main(`<h1>Found</h1><p id="out">${words}</p>`) },
    });
    const { text, url, nextOffset } = (await agent.call('plain', { q: 'w' })).result;
    assert.equal(text + (await textOf(agent, { url, offset: nextOffset })), words);
    const { result } = await agent.call('scoped', { q: 'w' });
    assert.deepEqual([result.truncated, result.nextOffset], [true, undefined]);
  });

  test('an address that acts is never requested, and one that only sounds so is read', async (t) => {
    const other = await recordingSite(t, { '/': main('Other') });
    const acting = [
      '/logout',
      '/account/sign-out/',
      '/log%6Fut',
      '/in.php?action=logout',
      '/order/3/delete/',
      '/deleteUser.php?id=1',
      '/a?delete=3',
      '/a?add-to-cart=7',
      '/a?_wpnonce=1a2b',
      '/a?token=9f8e7d6c5b4a',
      '/like',
      '/export',
    ];
    const harmless = [
      '/blog/how-to-delete-a-branch',
      '/api/delete.html',
      '/a?q=delete',
      '/a?token=ETH',
      '/posts/1',
    ];
    const links = `<a href="/like" data-method="post">Like</a><a href="/export" download>Export</a>
    <a href="/posts/1" data-method="delete">Delete</a><a href="/posts/1">Show</a><svg><a href="/map"></a></svg>`;
    const routes = Object.fromEntries(
      [...acting, ...harmless].map((url) => [url.split('?')[0], main('Read')]),
    );
    const { agent, received } = await openMarkup(t, site() + links, { routes });
    for (const url of [
      ...acting,
      other.url,
      other.url.slice('http:'.length),
      'javascript:void 0',
      'mailto:a@example.com',
      'http://',
    ])
      for (const tool of ['read_page', 'open_page'])
        assert.equal(codeOf(await agent.call(tool, { url })), 'invalid_input', url);
    assert.deepEqual([received, other.received], [[], []]);
    for (const url of harmless) assert.equal(await textOf(agent, { url }), 'Read', url);
  });

  test('paths hold for this page, for others and after any kind of redirect', async (t) => {
    const other = await recordingSite(t, { '/': main('Other') });
    const routes = {
      '/docs/a': main('A'),
      '/docs/old': redirect('/docs/a'),
      '/docs/stub': main('Redirecting…<script>location.replace("a")</script>'),
      '/docs/alias': main('Redirecting…<meta http-equiv="refresh" content="0;url=a">'),
      '/docs/out': redirect('/private'),
      '/docs/away': redirect(other.url),
      '/docs/script': main('<script>location.replace("/private")</script>'),
      '/docs/meta': main(`<meta http-equiv="refresh" content="0;url=${other.url}">`),
      '/private': main('Private'),
    };
    const { agent, page } = await openMarkup(t, `${site('paths="/docs/"')}Private`, { routes });
    for (const url of ['/docs/old', '/docs/stub', '/docs/alias'])
      assert.deepEqual((await agent.call('read_page', { url })).result, {
        url: '/docs/a',
        text: 'A',
      });
    for (const url of ['', '/private', '/docs/../private', '/docs/..%2Fprivate', '/docs/out', '/docs/script'])
      assert.match((await agent.call('read_page', { url })).error?.message ?? url, /outside the pages/);
    for (const url of ['/docs/away', '/docs/meta'])
      assert.equal(codeOf(await agent.call('read_page', { url })), 'failed', url);
    for (const url of ['/private', '/docs/out', '/docs/away'])
      assert.equal((await agent.call('open_page', { url })).ok, false);
    assert.deepEqual([new URL(page.url()).pathname, other.received], ['/', []]);
  });

  test('a missing page, a file, a sign-in page and a huge page each get an error that says so', async (t) => {
    const routes = {
      '/data': json({}),
      '/mine': redirect('/login?next=/mine'),
      '/login': main('<input type="password">'),
      '/huge': main('a'.repeat(11 << 20)),
    };
    const { agent } = await openMarkup(t, site(), { routes });
    const causes = {
      '/gone': /404\. There is no such page/,
      '/data': /application\/json.*not an HTML page/,
      '/mine': /must sign in/,
    };
    for (const tool of ['read_page', 'open_page'])
      for (const [url, cause] of Object.entries(causes))
        assert.match((await agent.call(tool, { url })).error.message, cause);
    assert.equal(codeOf(await agent.call('read_page', { url: '/huge' })), 'too_large');
  });

  test('only content is read, and nothing that is ignored', async (t) => {
    const routes = {
      '/a': answer('Menu<article>Open <b id="x" data-webmcp-ignore>Salary</b></article>'),
      '/b': answer('<div data-webmcp-ignore><article>Salary</article></div>'),
      '/c': answer('Salary'),
    };
    const { agent } = await openMarkup(t, site('content="article"'), { routes });
    assert.equal(await textOf(agent, { url: '/a' }), 'Open');
    for (const input of [{ url: '/a', find: 'salary' }, { url: '/a#x' }, { url: '/b' }, { url: '/c' }])
      assert.doesNotMatch(JSON.stringify(await agent.call('read_page', input)), /Salary/);
  });

  test("open_page names the page's tools from the manifest", async (t) => {
    const tools = [
      { name: 'pay', pages: ['/shop/cart.html'] },
      { name: 'browse', pages: ['/shop/'] },
    ];
    const routes = { '/shop/cart': main('Cart'), '/.well-known/webmcp.json': json({ tools }) };
    const { agent } = await openMarkup(t, site(), { routes });
    assert.deepEqual(await agent.call('open_page', { url: ' shop/cart ' }), {
      ok: true,
      result: { tools: ['pay'] },
      navigatingTo: '/shop/cart',
    });
  });

  test('open_page asks before it leaves what the person has typed, and not to move within the page', async (t) => {
    const markup = `${site()}<textarea></textarea><p id="end">End</p>`;
    const { agent, page } = await openMarkup(t, markup, { routes: { '/b': main('B') } });
    await page.fill('textarea', 'My draft');
    assert.equal((await agent.call('open_page', { url: '#end' })).navigatingTo, '/#end');
    await page.waitForURL('**/#end');
    const [refused] = await Promise.all([agent.call('open_page', { url: '/b' }), agent.decline()]);
    assert.deepEqual([codeOf(refused), await page.inputValue('textarea')], ['declined', 'My draft']);
    await Promise.all([agent.call('open_page', { url: '/b' }), agent.accept()]);
    await page.waitForURL('**/b');
  });

  test('the off switch withdraws the tools, and stops a page that is being read', async (t) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const routes = { '/a': (...exchange) => held.then(() => main('A')(...exchange)) };
    const { agent, page, received } = await openMarkup(t, site(), { routes, host: 'minimal' });
    const reply = agent.call('read_page', { url: '/a' });
    await until(() => received.length);
    await page.evaluate(() => {
      localStorage.setItem('menupan:off', '1');
      dispatchEvent(new Event('storage'));
    });
    release();
    assert.equal(codeOf(await reply), 'unavailable');
    assert.deepEqual(await toolNames(agent), []);
  });
});
