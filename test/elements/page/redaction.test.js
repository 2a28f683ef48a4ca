// What an agent reads of a page: all that a person can, in its shape, and no secret.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answer, formTool, json, openMarkup } from '../../support/markup-site.js';

const REGION = '<webmcp-tool name="t" description="Read." readonly result-from="#out"></webmcp-tool>';
const SEARCH = `<webmcp-tool name="t" description="Search." readonly autosubmit result-from="#out">
  <form action="/find"><input name="q"></form></webmcp-tool>`;
const UUID = '3f2b8c1e-9a4d-4e7b-b1c2-5d6e7f8a9b0c';

async function read(t, markup, input) {
  const { agent } = await openMarkup(t, `${REGION}<div id="out">${markup}</div>`);
  return (await agent.call('t', input)).result.text;
}

const echo = (request, response, fields) => answer(`<p id="out">${fields.get('q')}</p>`)(request, response);

test('the columns of a table line up, whatever its cells span or hide', async (t) => {
  const text = await read(
    t,
    `<table><tr><th>From<th>Class<th>Fare<th hidden>Cost<th>Note
     <tbody><tr><td rowspan="2">Seoul<td>Economy<td>90<td rowspan="0">Daily
     <tr><td>Business<td>240
     <tr><td colspan="2" rowspan="2">Charter<td aria-hidden="true">?
     <tr><td>900
     <tbody><tr><td>Busan<td>A | B<td>70<td></table>`,
  );
  assert.deepEqual(text.split('\n'), [
    '| From | Class | Fare | Note |',
    '| Seoul | Economy | 90 | Daily |',
    '| Seoul | Business | 240 | Daily |',
    '| Charter | | | Daily |',
    '| Charter | | 900 | Daily |',
    '| Busan | A \\| B | 70 | |',
  ]);
});

test('a text area and highlighted code keep their line breaks and indents', async (t) => {
  const code = 'if a:\n    b\n\nc';
  assert.equal(await read(t, `Code <textarea>${code}</textarea> End`), `Code\n${code}\nEnd`);
  assert.equal(
    await read(t, '<pre><b>if</b> <i>a:</i>\n    <i>b</i>\n\n<i>c</i>\n</pre>End'),
    `${code}\nEnd`,
  );
});

test('nothing is read below a hidden parent', async (t) => {
  const parents = ['style="visibility:hidden"', 'style="opacity:0"', 'aria-hidden="true"'];
  const markup = parents.map((parent) => `<div ${parent}><div><p class="r">Hidden</p></div></div>`).join('');
  const { agent } = await openMarkup(t, `${REGION.replace('#out', '.r')}${markup}<p class="r">Shown</p>`);
  assert.equal((await agent.call('t')).result.text, 'Shown');
});

test('text that a style takes out of sight is not read, and text that it only shapes is', async (t) => {
  const hiding = [
    'text-indent:-9999px',
    'clip-path:inset(100%)',
    'clip-path:circle(0)',
    'position:absolute;clip:rect(0 0 0 0)',
    'transform:scale(0)',
    'transform:scaleY(0)',
    'scale:0',
    'width:0;overflow:hidden',
    'content-visibility:hidden',
  ];
  const shaping = [
    'text-indent:-2em',
    'clip-path:inset(5%)',
    'clip-path:inset(50% 0 0)',
    'transform:rotate(90deg)',
    'scale:0.5',
    'width:0',
    'content-visibility:auto',
  ];
  const markup = [...hiding, ...shaping].map((style) => `<div style="${style}"><b>${style}</b></div>`);
  assert.deepEqual((await read(t, markup.join(''))).split('\n'), shaping);
});

test('a closed <details> is read, and marked as folded', async (t) => {
  const text = await read(
    t,
    '<details><summary>Returns</summary>30 days</details><details open><summary>Sizes</summary>S to L</details>',
  );
  assert.equal(text, 'Returns (folded)\n30 days\nSizes\nS to L');
});

for (const headers of [{}, { 'x-frame-options': 'DENY' }]) {
  test(`text that only the answering page's style sheet hides is not read, with ${JSON.stringify(headers)}`, async (t) => {
    const routes = {
      '/find': answer(
        '<link rel="stylesheet" href="/a.css"><p id="out"><b class="no">in stock</b> Sold out</p>',
      ),
      '/a.css': '.no { display: none }',
    };
    const { agent } = await openMarkup(t, SEARCH, { routes, headers });
    assert.equal((await agent.call('t', { q: 'mug' })).result.text, 'Sold out');
  });
}

test('a short secret is never masked, which would garble text or give it away, and a long one is', async (t) => {
  const typed = {
    cvv: '737',
    card_code: '250',
    exp_year: '2027',
    otp: '481516',
    card_number: '4242424242424242',
  };
  const fields = Object.keys(typed).map((name) => `<input name="${name}">`);
  const { agent, page } = await openMarkup(t, SEARCH + fields.join(''), { routes: { '/find': echo } });
  for (const [name, value] of Object.entries(typed)) await page.fill(`[name=${name}]`, value);
  const echoOf = async (q) => (await agent.call('t', { q })).result.text;
  for (const text of ['735 736 737', '$1,250.00 on 2027-03-04', '481515, 481516'])
    assert.equal(await echoOf(text), text);
  assert.equal(await echoOf('Card 4242 4242 4242 4242.'), 'Card [hidden].');
});

test("a record's id in a hidden field stays in links, and an opaque token does not", async (t) => {
  const token = 'Zq81kLm0Pz77aaB3xY';
  const { agent } = await openMarkup(
    t,
    formTool(
      `<input type="hidden" name="product_id" value="${UUID}"><input type="hidden" name="st" value="${token}">`,
    ),
    { routes: { '/send': answer(`<p id="out"><a href="/p/${UUID}">Mug</a> ${token}</p>`) } },
  );
  assert.equal((await agent.call('t')).result.text, `[Mug](/p/${UUID}) [hidden]`);
});

test("secrets in JSON are left out and marked, and a failure's messages about them are not", async (t) => {
  const secrets = {
    password: 'pw',
    card_number: '4242',
    cvv: 123,
    api_key: 'k',
    accessToken: 't',
    비밀번호: 'x',
  };
  const plain = {
    token: 'ETH',
    next_page_token: 'CiAKGjBpNDd2',
    has_password: true,
    password_length: 12,
    spin: 3,
  };
  const errors = { password: ['This is too short.'], cvv: '12' };
  const endpoint = (name) => `<webmcp-tool name="${name}" description="Get." src="/${name}"></webmcp-tool>`;
  const routes = { '/a': json([{ user: { ...secrets, ...plain } }]), '/b': json(errors, 422) };
  const { agent } = await openMarkup(t, endpoint('a') + endpoint('b'), { routes });
  const masked = Object.fromEntries(Object.keys(secrets).map((key) => [key, '[hidden]']));
  assert.deepEqual((await agent.call('a')).result, [{ user: { ...masked, ...plain } }]);
  assert.deepEqual((await agent.call('b')).error.details, { ...errors, cvv: '[hidden]' });
});

test('links lose their secrets, and keep the rest', async (t) => {
  const links = {
    '/a?access_token=s3&page=2': '/a?page=2',
    '/a?API_KEY=s3': '/a',
    '/a?user=7&reset_password_token=xYz81kLm0Pz7': '/a?user=7',
    '/a;jsessionid=A1B2?x=1': '/a?x=1',
    '/a?PHPSESSID=a1': '/a',
    '/a#access_token=s3&state=1': '/a#state=1',
    '/a?token=9f8e7d6c5b4a': '/a',
    'https://kim:s3cret@example.com/a': 'https://example.com/a',
    '/swap?token=ETH': '/swap?token=ETH',
    '/a;v=2?key=C&page_token=CiAKGjBpNDd2#b': '/a;v=2?key=C&page_token=CiAKGjBpNDd2#b',
  };
  const spelt = 'https://example.com/reset?token=9f8e7d6c5b4a';
  const markup = Object.keys(links).map((href) => `<p><a href="${href}">x</a></p>`);
  const text = await read(t, `${markup.join('')}<a href="${spelt}">${spelt}</a>`);
  assert.deepEqual(text.split('\n'), [
    ...Object.values(links).map((href) => `[x](${href})`),
    'https://example.com/reset',
  ]);
});

test('the values of private fields are not read', async (t) => {
  const fields = ['ssn', 'iban_number', 'api_key', 'pin', '비밀번호', 'shipping'].map(
    (name) => `<p><input name="${name}" value="value of ${name}"></p>`,
  );
  assert.equal(await read(t, fields.join('')), 'value of shipping');
});

test("a region takes find, and gives the passages with their sections' links", async (t) => {
  const markup =
    '<h2 id="a">Mugs</h2><p>Blue glaze.</p><p>Ships in a week.</p><h2 id="b">Cups</h2><p>White.</p>';
  assert.equal(await read(t, markup, { find: 'WEEK ships' }), '## [Mugs](#a)\nShips in a week.');
});

test('a long result is never cut inside a link', async (t) => {
  const text = await read(t, `${'a'.repeat(3980)} <a href="/a/long/address/of/a/page">Next</a>`);
  assert.equal(text, `${'a'.repeat(3980)} `);
});

test('row checkboxes that share a label are told apart by their rows', async (t) => {
  const row = (id, label, name) =>
    `<tr><th><input type="checkbox" name="ids" value="${id}" aria-label="${label}"><td>${name}`;
  const rows = row(1, 'Select', 'Ana') + row(2, 'Select', 'Ben') + row(3, 'Select Chul', 'Chul (new)');
  const { agent } = await openMarkup(t, formTool(`<table>${rows}</table>`));
  const [{ inputSchema }] = await agent.tools();
  assert.match(
    inputSchema.properties.ids.description,
    /"1" = Select: Ana; "2" = Select: Ben; "3" = Select Chul$/,
  );
});
