import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { folderWith, menupan } from '../../support/cli.js';

const STORED = '.well-known/webmcp.json';
const search = (description = '제목으로 책을 검색합니다.') =>
  `<webmcp-tool name="search_books" description="${description}" readonly autosubmit>\n<form><label>제목 <input name="q"></label></form>\n</webmcp-tool>`;
const TYPED = {
  name: 'read_cart',
  description: 'Lines of the cart, with prices.',
  inputSchema: { type: 'object', properties: {} },
  outputSchema: { type: 'object' },
  annotations: {},
  pages: ['/shop/'],
  conditional: false,
};

async function manifestOf(dir, ...options) {
  const { status, stderr, json } = await menupan(['manifest', dir, '--json', ...options]);
  assert.equal(status, 0, stderr);
  return json();
}

test('manifest lists each tool once with its pages, in both files, with no browser', async (t) => {
  const dir = folderWith(t, {
    'index.html': search(),
    'posts/첫 글/index.html': search(),
    'about.HTM': '<form toolname=ask_author tooldescription="Ask the author a question."></form>',
    'private.html': search().replace('readonly', 'unlisted'),
    'node_modules/a/index.html': search(),
  });
  const { status } = await menupan(['manifest', dir, '--base', 'blog', '--name', 'Blog'], {
    env: { CHROME_PATH: '/none' },
  });
  assert.equal(status, 0);
  const text = readFileSync(join(dir, STORED), 'utf8');
  assert.equal(readFileSync(join(dir, '.well-known/webmcp'), 'utf8'), text);
  assert.equal(JSON.parse(text).name, 'Blog');
  assert.deepEqual(
    JSON.parse(text).tools.map(({ name, pages }) => [name, pages]),
    [
      ['ask_author', ['/blog/about.HTM']],
      ['search_books', ['/blog/', encodeURI('/blog/posts/첫 글/')]],
    ],
  );
});

test('a page gives the same manifest however it was saved', async (t) => {
  const eucKr = createMultibyteEncoder('euc-kr');
  const expected = await manifestOf(folderWith(t, { 'index.html': search() }));
  for (const bytes of [
    `\uFEFF${search().replaceAll('\n', '\r\n')}`,
    Buffer.from(`\uFEFF${search()}`, 'utf16le'),
    eucKr(`<meta charset="euc-kr">${search()}`),
  ]) {
    assert.deepEqual(await manifestOf(folderWith(t, { 'index.html': bytes })), expected);
  }
  const undeclared = await menupan(['manifest', folderWith(t, { 'index.html': eucKr(search()) })]);
  assert.equal(undeclared.status, 2);
  assert.match(undeclared.stderr, /index\.html:1:1.*not valid UTF-8.*<meta charset>/);
});

test("manifest keeps a Vite build's typed tools, name and base, and drops HTML tools that are gone", async (t) => {
  const gone = { ...TYPED, name: 'old_form', outputSchema: undefined };
  const dir = folderWith(t, {
    'index.html': `<link rel="webmcp" href="/shop/${STORED}">${search()}`,
    [STORED]: JSON.stringify({ version: 1, name: 'Shop', description: 'Books.', tools: [gone, TYPED] }),
  });
  const { name, description, tools } = await manifestOf(dir);
  assert.deepEqual(
    [name, description, tools.length, tools[0], tools[1].pages],
    ['Shop', 'Books.', 2, TYPED, ['/shop/']],
  );
});

test('manifest overwrites no file that it cannot read, and writes nothing for wrong markup', async (t) => {
  const damaged = folderWith(t, { 'index.html': search(), [STORED]: '{"tools": [' });
  assert.equal((await menupan(['manifest', damaged])).status, 2);
  assert.equal(readFileSync(join(damaged, STORED), 'utf8'), '{"tools": [');
  const wrong = folderWith(t, { 'index.html': `\n${search('')}` });
  const { status, stderr } = await menupan(['manifest', wrong]);
  assert.deepEqual([status, existsSync(join(wrong, STORED))], [1, false]);
  assert.match(stderr, /index\.html:2:1[^]*no description/);
});

test("the manifest holds a form's chosen option, and none of its prefilled text", async (t) => {
  const fields = '<input name="author" value="Mina"><select name="size"><option>S<option selected>M</select>';
  const dir = folderWith(t, {
    'index.html': `<webmcp-tool name="order_shirt" description="Order a shirt."><form>${fields}</form></webmcp-tool>`,
  });
  await manifestOf(dir);
  const { author, size } = JSON.parse(readFileSync(join(dir, STORED), 'utf8')).tools[0].inputSchema
    .properties;
  assert.deepEqual([author.default, size.default], [undefined, 'M']);
});
