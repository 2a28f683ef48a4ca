// An agent reads all that a person can see of a page, in the same shape, and no secret.
import { assert } from '@open-wc/testing/pure';
import { call, whenTool, whenToolsAre } from '../../support/in-page-agent.js';
import { show } from '../../support/in-page-markup.js';

const region = (selector) =>
  `<webmcp-tool name="t" description="Read." readonly result-from="${selector}"></webmcp-tool>`;

async function read(markup, input) {
  const box = await show(`${region('#out')}<div id="out">${markup}</div>`);
  const { result } = await call('t', input);
  box.remove();
  await whenToolsAre();
  return result.text;
}

it('the columns of a table line up, whatever its cells span or hide', async () => {
  const text = await read(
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

it('a text area and highlighted code keep their line breaks and indents', async () => {
  const code = 'if a:\n    b\n\nc';
  assert.strictEqual(await read(`Code <textarea>${code}</textarea> End`), `Code\n${code}\nEnd`);
  assert.strictEqual(
    await read('<pre><b>if</b> <i>a:</i>\n    <i>b</i>\n\n<i>c</i>\n</pre>End'),
    `${code}\nEnd`,
  );
});

it('nothing is read below a hidden parent', async () => {
  const parents = ['style="visibility:hidden"', 'style="opacity:0"', 'aria-hidden="true"'];
  const markup = parents.map((parent) => `<div ${parent}><div><p class="r">Hidden</p></div></div>`).join('');
  await show(`${region('.r')}${markup}<p class="r">Shown</p>`);
  assert.strictEqual((await call('t')).result.text, 'Shown');
});

it('text that a style takes out of sight is not read, and text that it only shapes is', async () => {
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
  assert.deepEqual((await read(markup.join(''))).split('\n'), shaping);
});

it('a closed <details> is read, and marked as folded', async () => {
  const text = await read(
    '<details><summary>Returns</summary>30 days</details><details open><summary>Sizes</summary>S to L</details>',
  );
  assert.strictEqual(text, 'Returns (folded)\n30 days\nSizes\nS to L');
});

it('links lose their secrets, and keep the rest', async () => {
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
  const text = await read(`${markup.join('')}<a href="${spelt}">${spelt}</a>`);
  assert.deepEqual(text.split('\n'), [
    ...Object.values(links).map((href) => `[x](${href})`),
    'https://example.com/reset',
  ]);
});

it('the values of private fields are not read', async () => {
  const fields = ['ssn', 'iban_number', 'api_key', 'pin', '비밀번호', 'shipping'].map(
    (name) => `<p><input name="${name}" value="value of ${name}"></p>`,
  );
  assert.strictEqual(await read(fields.join('')), 'value of shipping');
});

it("a region takes find, and gives the passages with their sections' links", async () => {
  const markup =
    '<h2 id="a">Mugs</h2><p>Blue glaze.</p><p>Ships in a week.</p><h2 id="b">Cups</h2><p>White.</p>';
  assert.strictEqual(await read(markup, { find: 'WEEK ships' }), '## [Mugs](#a)\nShips in a week.');
});

it('a long result is never cut inside a link', async () => {
  const text = await read(`${'a'.repeat(3980)} <a href="/a/long/address/of/a/page">Next</a>`);
  assert.strictEqual(text, `${'a'.repeat(3980)} `);
});

it('a token that only a link holds is not read out', async () => {
  await show(`${region('p')}
    <p><a href="/cart?remove_item=7&_wpnonce=9f8e7d6c5b">Remove</a></p>`);
  assert.strictEqual((await call('t', {})).result.text, '[Remove](/cart?remove_item=7)');
});

it('a region comes back readable, with nothing hidden', async () => {
  await show(`<style>.off { display: none } .sr { position: absolute; width: 1px; height: 1px; overflow: hidden }</style>${region('main')}
    <main><h2>Tea <em>sets</em></h2><p>One<br>two &lt;b&gt; <del>$9</del> <span class="sr">5 dollars</span><span aria-hidden="true">$5</span></p>
    <ul><li><p>A</p><ol start="3"><li>B</li></ol></li><li><a href="x?y=1"><img alt="Pot"></a></li></ul>
    <table><tr><th>Size<th>Left<tr><td><td><input name="qty" value="2"></table><pre>a\n  b</pre>
    <p hidden>1</p><p class="off">2</p><p style="visibility:hidden">3</p><p style="opacity:0">4</p><p style="font-size:0">5</p><p aria-hidden="true">6</p>
    <p data-webmcp-ignore>7</p><input type="password" value="hunter2"><input type="hidden" value="8"><input autocomplete="cc-csc" value="999"><script>9</script>
    <div><template shadowrootmode="open">Inner <slot></slot></template>slotted</div></main>`);
  assert.strictEqual(
    (await call('t')).result.text,
    '## Tea sets\nOne\ntwo <b> ~~$9~~ $5\n- A\n  3. B\n- [Pot](/x?y=1)\n| Size | Left |\n| | 2 |\na\n  b\nInner slotted',
  );
  assert.strictEqual((await whenTool('t')).annotations.untrustedContentHint, true);
});

it('a long region is read in pages that join up and split no character', async () => {
  const whole = `a${'😀'.repeat(4500)}`;
  await show(`${region('p')}<p>${whole}</p>`);
  const pages = [];
  for (let offset = 0; offset !== undefined; offset = pages.at(-1).nextOffset)
    pages.push((await call('t', { offset })).result);
  assert.deepEqual(
    pages.map(({ text, truncated }) => [text.length, truncated]),
    [
      [3999, true],
      [4000, true],
      [1002, undefined],
    ],
  );
  assert.strictEqual(pages.map(({ text }) => text).join(''), whole);
});
