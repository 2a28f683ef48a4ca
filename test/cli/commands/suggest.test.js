import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { open } from '../../support/hosts.js';
import { answer, recordingSite } from '../../support/markup-site.js';
import { pageWith, STRICT_CSP } from '../../support/server.js';
import { menupan } from '../../support/cli.js';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';

const product = (id, name) =>
  `<article><h3>${name}</h3><form method="post" action="/cart"><input type="hidden" name="csrf_token" value="a${id}">
   <input type="hidden" name="sku" value="${id}"><label>Quantity <input type="number" name="qty" value="1"></label><button>Add to cart</button></form></article>`;
const SEARCH = '<form role="search" action="/find"><input type="search" name="q"><button>Go</button></form>';

const PAGE = `<header>${SEARCH}</header><main><h1>Shop</h1>${product(1, 'Mug')}${product(2, 'Cup')}
  <h2>Contact "us" &lt;b&gt; {{ now }}</h2>
  <form id="form-81723" class="css-1x2y3z" method="post" action="/send">
    <label>Email <input type="email" name="email" required></label><textarea name="message"></textarea>
    <input name="api_key"><input name="website" style="position:absolute;left:-9999px"><input type="hidden" name="action" value="contact">
    <button name="discard">Discard</button><button name="send">Send message</button></form>
  <h2>Danger zone</h2><form method="post" action="/account/destroy"><button>Yes, I am sure</button></form>
  <h2>Newsletter</h2><form action="/join"><input type="email" name="q" aria-label="Email"><button>Subscribe</button></form>
  <h2>문의</h2><form method="post" action="/inquiry"><label>내용 <input name="내용"></label><button>보내기</button></form>
  <form method="post" action="/session"><input name="user"><input type="password" name="secret"><button>Enter</button></form>
  <form method="post" action="/magic"><input type="email" name="email"><button>Sign in</button></form>
  <form hidden action="/old"><input name="x"></form></main><footer>${SEARCH}</footer>`;

describe('menupan suggest', SIDE_BY_SIDE, () => {
  test("the suggested markup passes the checks, and its tools work as a page's own would", async (t) => {
    const reply = answer('<main>Done</main>');
    const routes = { '/': pageWith(PAGE, { head: '' }), '/find': reply, '/send': reply, '/cart': reply };
    const site = await recordingSite(t, routes);
    const { stdout: markup, stderr, status } = await menupan(['suggest', site.url]);
    assert.deepEqual([status, site.received], [0, []], stderr);
    assert.match(stderr, /it takes a password.*it signs in or out.*it is not visible/s);

    site.routes['/'] = pageWith(PAGE + markup);
    assert.match((await menupan(['check', site.url])).stdout, /^No findings/);
    const { agent, page } = await open(t, 'native', site.url);
    const tools = await page.$$eval('webmcp-tool', (elements) =>
      elements.map((tool) => [
        tool.name,
        tool.target,
        ['readonly', 'autosubmit', 'consequential'].filter((flag) => tool[flag]).join(' '),
        [...tool.children].map(({ name }) => name).join(' '),
      ]),
    );
    assert.deepEqual(tools, [
      ['search_pages', 'body > header:nth-of-type(1) > form:nth-of-type(1)', 'readonly autosubmit', 'q'],
      ['add_to_cart', "form[action='/cart']", '', 'qty'],
      ['send_message', "form[action='/send']", '', 'email message'],
      ['destroy_account', "form[action='/account/destroy']", 'consequential', ''],
      ['subscribe_newsletter', "form[action='/join']", '', 'q'],
      ['submit_inquiry', "form[action='/inquiry']", '', '내용'],
    ]);
    assert.doesNotMatch(markup, /\{\{|<b>/);
    assert.match(
      await page.getAttribute('[name=send_message]', 'description'),
      /Contact "us" <b> \{\{ now }}/,
    );
    assert.equal((await agent.call('search_pages', { q: 'mug' })).result.text, 'Done');
    assert.equal((await agent.call('read_page', { find: 'Cup' })).ok, true);

    const input = JSON.stringify({ email: 'kim@example.com', message: 'Hello' });
    await menupan(['call', site.url, 'send_message', input, '--yes']);
    await menupan(['call', site.url, 'add_to_cart', '{"sku":"2","qty":3}', '--yes']);
    assert.deepEqual(
      site.received.slice(1).map(({ fields }) => fields),
      [
        { ...JSON.parse(input), api_key: '', website: '', action: 'contact', send: '' },
        { csrf_token: 'a2', sku: '2', qty: '3' },
      ],
    );
    assert.equal((await menupan(['suggest', site.url])).stdout, '');
  });

  test('a GET form that could act is never run unasked, also under a strict CSP', async (t) => {
    const form = (id, inside) =>
      `<form id="${id}" action="/${id}"><input type="search" name="s" aria-label="Words">${inside}</form>`;
    const forms = [
      form('signed', '<input type="hidden" name="_wpnonce" value="1a"><button>Search</button>'),
      form(
        'bulk',
        '<select name="action" aria-label="Action"><option>edit<option>trash</select><button>Apply</button>',
      ),
      form('posted', '<button formmethod="post">Search</button>'),
      form('voted', '<button>Vote</button>'),
    ];
    const site = await recordingSite(t, { '/': pageWith(forms.join(''), { head: '' }) }, STRICT_CSP);
    const { stdout } = await menupan(['suggest', site.url]);
    assert.equal(stdout.match(/<webmcp-tool /g).length, forms.length);
    assert.doesNotMatch(stdout, /readonly|autosubmit/);
    assert.deepEqual(stdout.match(/#\w+(?=.* consequential)/g), ['#bulk']);
  });
});
